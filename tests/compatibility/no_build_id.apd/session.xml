<?xml version="1.0" encoding="UTF-8"?>
<session version="1" sample_rate="low" buffer_mode="streaming" call_stack_unwinding="yes" duration="0" capture_command="./split" exclude_kernel_events="yes" sample_rate_hz="100" store_images="no" />
