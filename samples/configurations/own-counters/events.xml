<?xml version="1.0" encoding="UTF-8"?>
<!-- gatord -s session.xml -E events.xml -->
<events>
  <category name="My board">
    <event counter="open_files" path="/proc/sys/fs/file-nr" regex="^([0-9]+)" class="absolute" title="Open files"/>
    <event counter="forks" path="/proc/stat" regex="processes ([0-9]+)" title="Processes started"/>
    <event counter="timers" tracepoint="timer/hrtimer_expire_entry" title="Timers that expired"/>
    <event counter="l2_read_hits" pmu="l2c_310" terms="drhit" title="L2 data read hits"/>
  </category>
</events>
