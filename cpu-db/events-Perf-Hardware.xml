<?xml version="1.0" encoding="UTF-8"?>
<!-- perf's generic events, for CPUs with no table of their own. A code is perf's type << 32 | config. -->
<events>
  <counter_set name="Perf_Hardware_cnt" count="4"/>
  <category name="Generic hardware" counter_set="Perf_Hardware_cnt" per_cpu="yes" supports_event_based_sampling="yes">
    <event counter="Perf_Hardware_ccnt" event="0x00" mnemonic="cpu_cycles"/>
    <event event="0x01" mnemonic="instructions" title="Instructions" description="Instructions that ran to completion"/>
    <event event="0x02" mnemonic="cache_references" title="Cache accesses" description="Accesses to a cache that the kernel's driver chooses, often the last level"/>
    <event event="0x03" mnemonic="cache_misses" title="Cache misses" description="Misses in a cache that the kernel's driver chooses, often the last level"/>
    <event event="0x04" mnemonic="branch_instructions" title="Branches" description="Branch instructions"/>
    <event event="0x05" mnemonic="branch_misses" title="Branch mispredictions" description="Branches that were predicted wrongly"/>
    <event event="0x06" mnemonic="bus_cycles"/>
    <event event="0x07" mnemonic="stalled_cycles_frontend" title="Front-end stalled cycles" description="Cycles with no instruction ready to be sent for execution"/>
    <event event="0x08" mnemonic="stalled_cycles_backend" title="Back-end stalled cycles" description="Cycles in which instructions were ready but could not be accepted"/>
    <event event="0x09" mnemonic="ref_cycles" title="Constant-rate cycles" description="Cycles of a clock that does not follow the core's frequency"/>
    <event event="0x300000000" mnemonic="l1_dcache_loads" title="L1 data cache reads"/>
    <event event="0x300000001" mnemonic="l1_icache_loads" title="L1 instruction cache reads"/>
    <event event="0x300000002" mnemonic="llc_loads" title="Last-level cache reads"/>
    <event event="0x300000003" mnemonic="dtlb_loads" title="Data TLB reads"/>
    <event event="0x300000004" mnemonic="itlb_loads" title="Instruction TLB reads"/>
    <event event="0x300000100" mnemonic="l1_dcache_stores" title="L1 data cache writes"/>
    <event event="0x300000102" mnemonic="llc_stores" title="Last-level cache writes"/>
    <event event="0x300000103" mnemonic="dtlb_stores" title="Data TLB writes"/>
    <event event="0x300010000" mnemonic="l1_dcache_load_misses" title="L1 data cache read misses"/>
    <event event="0x300010001" mnemonic="l1_icache_load_misses" title="L1 instruction cache read misses"/>
    <event event="0x300010002" mnemonic="llc_load_misses" title="Last-level cache read misses"/>
    <event event="0x300010003" mnemonic="dtlb_load_misses" title="Data TLB read misses"/>
    <event event="0x300010004" mnemonic="itlb_load_misses" title="Instruction TLB read misses"/>
    <event event="0x300010100" mnemonic="l1_dcache_store_misses" title="L1 data cache write misses"/>
    <event event="0x300010102" mnemonic="llc_store_misses" title="Last-level cache write misses"/>
    <event event="0x300010103" mnemonic="dtlb_store_misses" title="Data TLB write misses"/>
  </category>
</events>
