<?xml version="1.0" encoding="UTF-8"?>
<events>
  <counter_set name="ARMv7_Cortex_A8_cnt" count="4"/>
  <category name="Cortex-A8" counter_set="ARMv7_Cortex_A8_cnt" per_cpu="yes" supports_event_based_sampling="yes">
    <event event="0x00" mnemonic="sw_incr"/>
    <event event="0x01" mnemonic="l1i_cache_refill"/>
    <event event="0x02" mnemonic="l1i_tlb_refill"/>
    <event event="0x03" mnemonic="l1d_cache_refill"/>
    <event event="0x04" mnemonic="l1d_cache"/>
    <event event="0x05" mnemonic="l1d_tlb_refill"/>
    <event event="0x06" mnemonic="ld_retired"/>
    <event event="0x07" mnemonic="st_retired"/>
    <event event="0x08" mnemonic="inst_retired"/>
    <event event="0x09" mnemonic="exc_taken"/>
    <event event="0x0a" mnemonic="exc_return"/>
    <event event="0x0b" mnemonic="cid_write_retired"/>
    <event event="0x0c" mnemonic="pc_write_retired"/>
    <event event="0x0d" mnemonic="br_immed_retired"/>
    <event event="0x0e" mnemonic="br_return_retired"/>
    <event event="0x0f" mnemonic="unaligned_ldst_retired"/>
    <event event="0x10" mnemonic="br_mis_pred"/>
    <event event="0x11" mnemonic="cpu_cycles"/>
    <event event="0x12" mnemonic="br_pred"/>
    <event event="0x40" mnemonic="write_buffer_full"/>
    <event event="0x41" mnemonic="l2_store_merged"/>
    <event event="0x42" mnemonic="l2_store_buff"/>
    <event event="0x43" mnemonic="l2_access" note="The L2 cache is optional on this core; a chip without one gives no meaningful count."/>
    <event event="0x44" mnemonic="l2_cache_miss" note="The L2 cache is optional on this core; a chip without one gives no meaningful count."/>
    <event event="0x45" mnemonic="axi_read"/>
    <event event="0x46" mnemonic="axi_write"/>
    <event event="0x47" mnemonic="memory_replay"/>
    <event event="0x48" mnemonic="unaligned_access_replay"/>
    <event event="0x49" mnemonic="l1d_hash_miss"/>
    <event event="0x4a" mnemonic="l1i_hash_miss"/>
    <event event="0x4b" mnemonic="l1_data_coloring"/>
    <event event="0x4c" mnemonic="l1_neon_hit"/>
    <event event="0x4d" mnemonic="l1_neon_access"/>
    <event event="0x4e" mnemonic="l2_neon"/>
    <event event="0x4f" mnemonic="l2_neon_hit"/>
    <event event="0x50" mnemonic="l1_inst"/>
    <event event="0x51" mnemonic="pc_return_mis_pred"/>
    <event event="0x52" mnemonic="pc_branch_failed"/>
    <event event="0x53" mnemonic="pc_branch_taken"/>
    <event event="0x54" mnemonic="pc_branch_executed"/>
    <event event="0x55" mnemonic="op_executed"/>
    <event event="0x56" mnemonic="cycles_inst_stall"/>
    <event event="0x57" mnemonic="inst_issued"/>
    <event event="0x58" mnemonic="cycles_neon_data_stall"/>
    <event event="0x59" mnemonic="cycles_neon_inst_stall"/>
    <event event="0x5a" mnemonic="neon_cycles"/>
    <event event="0x70" mnemonic="pmuextin0"/>
    <event event="0x71" mnemonic="pmuextin1"/>
    <event event="0x72" mnemonic="pmuextin_both"/>
    <event counter="ARMv7_Cortex_A8_ccnt" event="0xff"/>
  </category>
</events>
