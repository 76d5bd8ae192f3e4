<?xml version="1.0" encoding="UTF-8"?>
<events>
  <counter_set name="ARM_ARM11MPCore_cnt" count="2"/>
  <category name="ARM11MPCore" counter_set="ARM_ARM11MPCore_cnt" per_cpu="yes" supports_event_based_sampling="yes">
    <event event="0x00" mnemonic="icache_miss"/>
    <event event="0x01" mnemonic="ibuf_stall"/>
    <event event="0x02" mnemonic="ddep_stall"/>
    <event event="0x03" mnemonic="itlb_miss"/>
    <event event="0x04" mnemonic="dtlb_miss"/>
    <event event="0x05" mnemonic="br_exec"/>
    <event event="0x06" mnemonic="br_not_predicted"/>
    <event event="0x07" mnemonic="br_mispredict"/>
    <event event="0x08" mnemonic="instr_exec"/>
    <event event="0x09" mnemonic="instr_folded"/>
    <event event="0x0a" mnemonic="dcache_rd"/>
    <event event="0x0b" mnemonic="dcache_rd_miss"/>
    <event event="0x0c" mnemonic="dcache_wr"/>
    <event event="0x0d" mnemonic="dcache_wr_miss"/>
    <event event="0x0e" mnemonic="dcache_evict"/>
    <event event="0x0f" mnemonic="sw_pc_change"/>
    <event event="0x10" mnemonic="main_tlb_miss"/>
    <event event="0x11" mnemonic="ext_mem_req"/>
    <event event="0x12" mnemonic="lsu_full_stall"/>
    <event event="0x13" mnemonic="wbuf_drained"/>
    <event event="0x14" mnemonic="wbuf_merged"/>
    <event counter="ARM_ARM11MPCore_ccnt" event="0xff" mnemonic="cpu_cycles"/>
  </category>
</events>
