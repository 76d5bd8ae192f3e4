<?xml version="1.0" encoding="UTF-8"?>
<captured format="apd" version="1" recorder="gatord 1.0.0">
  <target name="(none)" model="linux,dummy-virt" kernel="6.1.0-61-arm64" machine="aarch64">
    <cluster name="Cortex-A53" midr="0x410fd034" cpus="0" />
  </target>
  <recording command_line="./gatord --local-capture -s session.xml --app ./split" system_wide="no" call_stacks="yes" sample_rate="1009" />
  <fact name="memory" value="475 MiB" />
  <counters>
    <counter id="0" name="cpu-clock" unit="s" status="collected" />
    <counter id="1" name="cpu_cycles" cluster="0" status="collected" />
    <counter id="2" name="inst_retired" cluster="0" status="collected" />
    <counter id="3" name="l1d_cache_refill" cluster="0" status="not counting" remedy="It stayed at 0 in a loop that must cause it. Unless this is an emulator, have the firmware allow non-invasive debug (on i.MX, add secure-reg-access to the pmu node) and keep the debug clock on." />
    <counter id="4" name="cpu_cycles" cluster="0" mode="user" status="collected" />
    <counter id="5" name="inst_retired" cluster="0" mode="user" status="collected" />
  </counters>
</captured>
