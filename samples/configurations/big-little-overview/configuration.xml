<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <!-- Each cluster has its own slots: cycles, instructions, branch mispredictions and L2 refills. -->
  <configuration counter="ARMv8_Cortex_A53_ccnt" event="0x11"/>
  <configuration counter="ARMv8_Cortex_A53_cnt0" event="0x08"/>
  <configuration counter="ARMv8_Cortex_A53_cnt1" event="0x10"/>
  <configuration counter="ARMv8_Cortex_A53_cnt2" event="0x17"/>
  <configuration counter="ARMv8_Cortex_A72_ccnt" event="0x11"/>
  <configuration counter="ARMv8_Cortex_A72_cnt0" event="0x08"/>
  <configuration counter="ARMv8_Cortex_A72_cnt1" event="0x10"/>
  <configuration counter="ARMv8_Cortex_A72_cnt2" event="0x17"/>
  <!-- Throttling shows as a falling frequency beside a rising temperature. -->
  <configuration counter="ARMv8_Cortex_A53_freq"/>
  <configuration counter="ARMv8_Cortex_A72_freq"/>
  <configuration counter="temperature"/>
</configurations>
