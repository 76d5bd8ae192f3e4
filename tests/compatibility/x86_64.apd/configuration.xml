<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <configuration counter="page-faults" />
</configurations>
