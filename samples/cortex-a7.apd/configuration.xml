<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <configuration counter="ARMv7_Cortex_A7_ccnt" event="0xff" />
  <configuration counter="ARMv7_Cortex_A7_cnt0" event="0x08" />
  <configuration counter="Linux_meminfo_memused2" />
  <configuration counter="process_rss" />
</configurations>
