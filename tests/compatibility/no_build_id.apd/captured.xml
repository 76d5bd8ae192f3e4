<?xml version="1.0" encoding="UTF-8"?>
<captured format="apd" version="1" recorder="gatord 1.0.0">
  <target name="(none)" model="linux,dummy-virt" kernel="6.1.0-61-armmp" machine="armv7l">
    <cluster name="Cortex-A7" midr="0x410fc075" cpus="0" />
  </target>
  <recording command_line="./gatord -s session.xml -r 100 -k yes --images none -o no_build_id --app ./split" system_wide="no" call_stacks="yes" sample_rate="100" />
  <fact name="memory" value="490 MiB" />
  <counters>
    <counter id="0" name="cpu-clock" mode="user" unit="s" status="collected" />
    <counter id="1" name="cpu_cycles" cluster="0" mode="user" status="collected" />
  </counters>
</captured>
