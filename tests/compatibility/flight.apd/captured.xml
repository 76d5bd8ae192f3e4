<?xml version="1.0" encoding="UTF-8"?>
<captured format="apd" version="1" recorder="gatord 1.0.0">
  <target name="(none)" model="linux,dummy-virt" kernel="6.1.0-61-armmp" machine="armv7l">
    <cluster name="Cortex-A7" midr="0x410fc075" cpus="0,1" />
  </target>
  <recording command_line="./gatord -o /sd/flight.apd --keep-last 2s --image-budget 1 -r 300 -S yes -Y yes -C cycles,l1d_refill,cpu_wait,mem_used,sched:sched_switch --app ./flight" system_wide="yes" call_stacks="yes" sample_rate="300" />
  <fact name="memory" value="490 MiB" />
  <counters>
    <counter id="0" name="cpu-clock" unit="s" status="collected" />
    <counter id="1" name="cpu_cycles" cluster="0" status="collected" />
    <counter id="2" name="l1d_cache_refill" cluster="0" status="not counting" remedy="It stayed at 0 in a loop that must cause it. Unless this is an emulator, have the firmware allow non-invasive debug (on i.MX, add secure-reg-access to the pmu node) and keep the debug clock on." />
    <counter id="3" name="Linux_cpu_wait_contention" unit="s" status="collected" />
    <counter id="4" name="sched:sched_switch" status="collected" />
    <counter id="5" name="cpu_cycles" cluster="0" mode="user" status="collected" />
    <counter id="6" name="Linux_meminfo_memused2" unit="B" status="collected" />
  </counters>
</captured>
