<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <configuration counter="open_files"/>
  <configuration counter="forks"/>
  <configuration counter="timers"/>
  <configuration counter="l2_read_hits" if_present="yes"/>
</configurations>
