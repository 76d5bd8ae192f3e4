<?xml version="1.0" encoding="UTF-8"?>
<configurations revision="3">
  <!-- apdkit's gatord takes portable names and presets too, so this file suits any core. -->
  <configuration counter="overview"/>
  <configuration counter="io"/>
</configurations>
