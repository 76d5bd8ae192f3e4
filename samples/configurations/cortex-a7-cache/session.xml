<?xml version="1.0" encoding="UTF-8"?>
<session version="1" title="Cache misses" sample_rate="normal" buffer_mode="streaming" call_stack_unwinding="yes"
         duration="10">
  <!-- Ten seconds of the whole system, or of the program that gatord is given. -->
</session>
