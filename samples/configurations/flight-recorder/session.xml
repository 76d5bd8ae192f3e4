<?xml version="1.0" encoding="UTF-8"?>
<session version="1" title="boot" target_path="@F_@N" sample_rate="low" buffer_mode="streaming"
         call_stack_unwinding="yes" duration="0" keep_last="60s">
  <!-- Runs for days and keeps the last minute. Each boot takes the next free number. -->
</session>
