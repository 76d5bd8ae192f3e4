<?xml version="1.0" encoding="UTF-8"?>
<captured format="apd" version="1" recorder="gatord 1.0.0">
  <target name="pc" kernel="7.3.0-fc-v793" machine="x86_64">
    <cluster name="AMD EPYC" cpus="0,1" />
  </target>
  <recording command_line="gatord -k yes -C page-faults --app ./split" system_wide="no" call_stacks="yes" sample_rate="1009" />
  <fact name="memory" value="23.5 GiB" />
  <counters>
    <counter id="0" name="cpu-clock" mode="user" unit="s" status="collected" />
    <counter id="1" name="PERF_COUNT_SW_PAGE_FAULTS" mode="user" status="collected" />
  </counters>
</captured>
