<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <configuration counter="ARMv7_Cortex_A7_ccnt" event="0xff" />
</configurations>
