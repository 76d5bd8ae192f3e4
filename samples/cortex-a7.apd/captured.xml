<?xml version="1.0" encoding="UTF-8"?>
<captured format="apd" version="1" recorder="gatord 1.0.0">
  <target name="(none)" model="linux,dummy-virt" kernel="6.1.0-61-armmp" machine="armv7l">
    <cluster name="Cortex-A7" midr="0x410fc075" cpus="0" />
  </target>
  <recording command_line="./gatord --local-capture -s session.xml --app ./split" system_wide="no" call_stacks="yes" sample_rate="1009" />
  <fact name="memory" value="490 MiB" />
  <counters>
    <counter id="0" name="cpu-clock" unit="s" status="collected" />
    <counter id="1" name="cpu_cycles" cluster="0" status="collected" />
    <counter id="2" name="inst_retired" cluster="0" status="collected" />
    <counter id="3" name="cpu_cycles" cluster="0" mode="user" status="collected" />
    <counter id="4" name="inst_retired" cluster="0" mode="user" status="collected" />
    <counter id="5" name="Linux_meminfo_memused2" unit="B" status="collected" />
    <counter id="6" name="process_rss" unit="B" status="collected" />
  </counters>
</captured>
