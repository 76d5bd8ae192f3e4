<?xml version="1.0" encoding="UTF-8"?>
<session version="1" sample_rate="low" buffer_mode="streaming" call_stack_unwinding="yes" duration="0" capture_command="./flight" off_cpu_profiling="yes" sample_rate_hz="300" system_wide="yes" image_budget="1B" keep_last="2s" />
