<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <!-- Cycles, instructions, and L1 data cache accesses and refills. -->
  <configuration counter="ARMv7_Cortex_A7_ccnt" event="0xff"/>
  <configuration counter="ARMv7_Cortex_A7_cnt0" event="0x08"/>
  <configuration counter="ARMv7_Cortex_A7_cnt1" event="0x04"/>
  <configuration counter="ARMv7_Cortex_A7_cnt2" event="0x03"/>
  <!-- L2 refills, with a sample at every 10007th, to show which code causes them. -->
  <configuration counter="ARMv7_Cortex_A7_cnt3" event="0x17" count="10007"/>
</configurations>
