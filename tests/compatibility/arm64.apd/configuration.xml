<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <configuration counter="ARMv8_Cortex_A53_ccnt" event="0x11" />
  <configuration counter="ARMv8_Cortex_A53_cnt0" event="0x08" />
  <configuration counter="ARMv8_Cortex_A53_cnt1" event="0x03" />
</configurations>
