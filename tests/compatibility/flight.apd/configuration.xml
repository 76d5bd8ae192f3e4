<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <configuration counter="cycles" />
  <configuration counter="l1d_refill" />
  <configuration counter="cpu_wait" />
  <configuration counter="mem_used" />
  <configuration counter="sched:sched_switch" />
</configurations>
