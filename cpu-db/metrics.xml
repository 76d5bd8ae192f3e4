<?xml version="1.0" encoding="UTF-8"?>
<!-- Each formula lists the event tables that it is right for. A revision is 0xRP, for rRpP. -->
<metrics>
  <metric name="ipc" title="Instructions per cycle" units="per cycle" description="Higher is better; a low figure means that the core mostly waits">
    <formula value="instr_exec / cpu_cycles">
      ARM1136 ARM1156 ARM1176 ARM11MPCore</formula>
    <formula value="inst_retired / cpu_cycles">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55
      Cortex-A57 Cortex-A72 Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1
      Neoverse-N2 Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520
      Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Scorpion Scorpion-MP Krait ARMv8
      Exynos-M1 Exynos-M3 ThunderX eMAG C1-Nano</formula>
    <formula value="inst_out_of_rename_stage / cpu_cycles">Cortex-A9</formula>
    <formula value="inst_retired / (cpu_cycles - imp_wfx_clock_cycles)">
      C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="instructions / cpu_cycles">Perf-Hardware</formula>
  </metric>
  <metric name="cpi" title="Cycles per instruction" units="per instruction" description="The inverse of ipc">
    <formula value="cpu_cycles / instr_exec">
      ARM1136 ARM1156 ARM1176 ARM11MPCore</formula>
    <formula value="cpu_cycles / inst_retired">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55
      Cortex-A57 Cortex-A72 Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1
      Neoverse-N2 Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520
      Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Scorpion Scorpion-MP Krait ARMv8
      Exynos-M1 Exynos-M3 ThunderX eMAG C1-Nano</formula>
    <formula value="cpu_cycles / inst_out_of_rename_stage">Cortex-A9</formula>
    <formula value="(cpu_cycles - imp_wfx_clock_cycles) / inst_retired">
      C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="cpu_cycles / instructions">Perf-Hardware</formula>
  </metric>
  <metric name="branch_mpki" title="Branch mispredictions per 1000 instructions" units="per 1000 instructions" description="How often the pipeline is emptied by a wrong guess">
    <formula value="1000 * br_mispredict / instr_exec">
      ARM1136 ARM1156 ARM1176 ARM11MPCore</formula>
    <formula value="1000 * br_mis_pred / inst_retired">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A57
      Cortex-A72 Cortex-A73 Cortex-A75 Scorpion Scorpion-MP Krait ARMv8 Exynos-M1</formula>
    <formula value="1000 * br_mis_pred / inst_out_of_rename_stage">Cortex-A9</formula>
    <formula value="1000 * br_mis_pred_retired / inst_retired">
      Cortex-A55 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2 Neoverse-N3
      Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710 Cortex-X3
      Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Exynos-M3 ThunderX eMAG C1-Nano C1-Pro C1-Premium
      C1-Ultra</formula>
    <formula value="1000 * branch_misses / instructions">Perf-Hardware</formula>
  </metric>
  <metric name="branch_misprediction_ratio" title="Branch misprediction ratio" units="ratio" description="The share of branches that were predicted wrongly">
    <formula value="br_mispredict / br_exec">
      ARM1136 ARM1156 ARM1176 ARM11MPCore</formula>
    <formula value="br_mis_pred / br_pred">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A9 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53
      Cortex-A57 Cortex-A72 Cortex-A73 Cortex-A75 Scorpion Scorpion-MP Krait ARMv8 Exynos-M1</formula>
    <formula value="br_mis_pred_retired / br_retired">
      Cortex-A55 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2 Neoverse-N3
      Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710 Cortex-X3
      Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Exynos-M3 ThunderX eMAG C1-Nano C1-Pro C1-Premium
      C1-Ultra</formula>
    <formula value="branch_misses / branch_instructions">Perf-Hardware</formula>
  </metric>
  <metric name="l1d_cache_mpki" title="L1 data cache misses per 1000 instructions" units="per 1000 instructions" description="How often data has to come from beyond the first cache">
    <formula value="1000 * dcache_miss / instr_exec">
      ARM1136 ARM1156 ARM1176</formula>
    <formula value="1000 * l1d_cache_refill / inst_retired">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55
      Cortex-A57 Cortex-A72 Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1
      Neoverse-N2 Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520
      Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Scorpion Scorpion-MP Krait ARMv8
      Exynos-M1 Exynos-M3 ThunderX eMAG C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="1000 * l1d_cache_refill / inst_out_of_rename_stage">Cortex-A9</formula>
    <formula value="(l1d_cache_refill_rd + l1d_cache_refill_wr) / inst_retired * 1000">C1-Nano</formula>
    <formula value="1000 * l1_dcache_load_misses / instructions">Perf-Hardware</formula>
  </metric>
  <metric name="l1d_cache_miss_ratio" title="L1 data cache miss ratio" units="ratio" description="The share of data accesses that missed the first cache">
    <formula value="dcache_miss / dcache_access">
      ARM1136 ARM1156 ARM1176</formula>
    <formula value="l1d_cache_refill / l1d_cache">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A9 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53
      Cortex-A55 Cortex-A57 Cortex-A72 Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1
      Neoverse-N1 Neoverse-N2 Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510
      Cortex-A520 Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Scorpion Scorpion-MP
      Krait ARMv8 Exynos-M1 Exynos-M3 ThunderX eMAG C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="(l1d_cache_refill_rd + l1d_cache_refill_wr) / l1d_cache_rw">C1-Nano</formula>
    <formula value="l1_dcache_load_misses / l1_dcache_loads">Perf-Hardware</formula>
  </metric>
  <metric name="l1i_cache_mpki" title="L1 instruction cache misses per 1000 instructions" units="per 1000 instructions" description="How often code has to come from beyond the first cache">
    <formula value="1000 * icache_miss / instr_exec">
      ARM1136 ARM1156 ARM1176 ARM11MPCore</formula>
    <formula value="1000 * l1i_cache_refill / inst_retired">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55
      Cortex-A57 Cortex-A72 Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1
      Neoverse-N2 Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520
      Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Scorpion Scorpion-MP Krait ARMv8
      Exynos-M1 Exynos-M3 ThunderX eMAG C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="1000 * l1i_cache_refill / inst_out_of_rename_stage">Cortex-A9</formula>
    <formula value="1000 * l1_icache_load_misses / instructions">Perf-Hardware</formula>
  </metric>
  <metric name="l1i_cache_miss_ratio" title="L1 instruction cache miss ratio" units="ratio" description="The share of fetches that missed the first cache">
    <formula value="l1i_cache_refill / l1i_cache">
      Cortex-A5 Cortex-A7 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55 Cortex-A57
      Cortex-A72 Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 ARMv8 Exynos-M1 Exynos-M3 ThunderX eMAG
      C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="l1i_cache_refill / l1_inst">Cortex-A8</formula>
    <formula value="icache_miss / icache_access">Scorpion Scorpion-MP</formula>
    <formula value="l1_icache_miss / l1_icache_access">Krait</formula>
  </metric>
  <metric name="l2_cache_mpki" title="L2 cache misses per 1000 instructions" units="per 1000 instructions" description="How often the second cache does not hold what is wanted">
    <formula value="1000 * l2d_cache_refill / inst_retired">
      Cortex-A7 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55 Cortex-A57 Cortex-A72
      Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 ARMv8 Exynos-M1 Exynos-M3 ThunderX eMAG
      C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="1000 * l2_cache_miss / inst_retired">Cortex-A8</formula>
    <formula value="(l2d_cache_refill_rd + l2d_cache_refill_wr) / inst_retired * 1000">C1-Nano</formula>
  </metric>
  <metric name="l2_cache_miss_ratio" title="L2 cache miss ratio" units="ratio" description="The share of accesses to the second cache that missed">
    <formula value="l2d_cache_refill / l2d_cache">
      Cortex-A7 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55 Cortex-A57 Cortex-A72
      Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 ARMv8 Exynos-M1 Exynos-M3 ThunderX eMAG
      C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="l2_cache_miss / l2_access">Cortex-A8</formula>
    <formula value="(l2d_cache_refill_rd + l2d_cache_refill_wr) / l2d_cache_rw">C1-Nano</formula>
  </metric>
  <metric name="ll_cache_read_mpki" title="Last-level cache read misses per 1000 instructions" units="per 1000 instructions" description="How often a read goes all the way to memory">
    <formula value="1000 * ll_cache_miss_rd / inst_retired">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="1000 * llc_load_misses / instructions">Perf-Hardware</formula>
  </metric>
  <metric name="ll_cache_read_miss_ratio" title="Last-level cache read miss ratio" units="ratio" description="The share of reads of the last cache that missed">
    <formula value="ll_cache_miss_rd / ll_cache_rd">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="llc_load_misses / llc_loads">Perf-Hardware</formula>
  </metric>
  <metric name="l1d_tlb_mpki" title="L1 data TLB misses per 1000 instructions" units="per 1000 instructions" description="How often a data page is not in the first TLB">
    <formula value="1000 * dtlb_miss / instr_exec">
      ARM1136 ARM1176 ARM11MPCore</formula>
    <formula value="1000 * l1d_tlb_refill / inst_retired">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55
      Cortex-A57 Cortex-A72 Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1
      Neoverse-N2 Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520
      Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Scorpion Scorpion-MP Krait ARMv8
      Exynos-M1 Exynos-M3 ThunderX eMAG C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="1000 * l1d_tlb_refill / inst_out_of_rename_stage">Cortex-A9</formula>
  </metric>
  <metric name="l1d_tlb_miss_ratio" title="L1 data TLB miss ratio" units="ratio" description="The share of data translations that missed the first TLB">
    <formula value="l1d_tlb_refill / l1d_tlb">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Exynos-M3 ThunderX eMAG C1-Nano C1-Pro
      C1-Premium C1-Ultra</formula>
    <formula value="dtlb_miss / dtlb_access">Scorpion Scorpion-MP</formula>
    <formula value="l1d_tlb_refill / l1_dtlb_access">Krait</formula>
  </metric>
  <metric name="l1i_tlb_mpki" title="L1 instruction TLB misses per 1000 instructions" units="per 1000 instructions" description="How often a code page is not in the first TLB">
    <formula value="1000 * itlb_miss / instr_exec">
      ARM1136 ARM1176 ARM11MPCore</formula>
    <formula value="1000 * l1i_tlb_refill / inst_retired">
      Cortex-A5 Cortex-A7 Cortex-A8 Cortex-A15 Cortex-A17 Cortex-A32 Cortex-A34 Cortex-A35 Cortex-A53 Cortex-A55
      Cortex-A57 Cortex-A72 Cortex-A73 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1
      Neoverse-N2 Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520
      Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Scorpion Scorpion-MP Krait ARMv8
      Exynos-M1 Exynos-M3 ThunderX eMAG C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
    <formula value="1000 * l1i_tlb_refill / inst_out_of_rename_stage">Cortex-A9</formula>
  </metric>
  <metric name="l1i_tlb_miss_ratio" title="L1 instruction TLB miss ratio" units="ratio" description="The share of code translations that missed the first TLB">
    <formula value="l1i_tlb_refill / l1i_tlb">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Exynos-M3 ThunderX eMAG C1-Nano C1-Pro
      C1-Premium C1-Ultra</formula>
    <formula value="l1i_tlb_refill / l1_itlb_access">Krait</formula>
  </metric>
  <metric name="l2_tlb_mpki" title="L2 TLB misses per 1000 instructions" units="per 1000 instructions" description="How often a page is not in the second TLB">
    <formula value="1000 * main_tlb_miss / instr_exec">
      ARM1136 ARM1176 ARM11MPCore</formula>
    <formula value="1000 * tlb_miss / inst_retired">Cortex-A17 Cortex-A73</formula>
    <formula value="1000 * l2d_tlb_refill / inst_retired">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Exynos-M3 ThunderX C1-Nano C1-Pro C1-Premium
      C1-Ultra</formula>
  </metric>
  <metric name="l2_tlb_miss_ratio" title="L2 TLB miss ratio" units="ratio" description="The share of look-ups in the second TLB that missed">
    <formula value="tlb_miss / tlb_access">Cortex-A17 Cortex-A73</formula>
    <formula value="l2d_tlb_refill / l2d_tlb">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Exynos-M3 ThunderX C1-Nano C1-Pro C1-Premium
      C1-Ultra</formula>
  </metric>
  <metric name="dtlb_mpki" title="Data page walks per 1000 instructions" units="per 1000 instructions" description="How often the page tables are read for data">
    <formula value="1000 * dtlb_walk / inst_retired">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 eMAG C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
  </metric>
  <metric name="dtlb_walk_ratio" title="Data page walk ratio" units="ratio" description="The share of data translations that read the page tables">
    <formula value="dtlb_walk / l1d_tlb">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 eMAG C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
  </metric>
  <metric name="itlb_mpki" title="Instruction page walks per 1000 instructions" units="per 1000 instructions" description="How often the page tables are read for code">
    <formula value="1000 * itlb_walk / inst_retired">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 eMAG C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
  </metric>
  <metric name="itlb_walk_ratio" title="Instruction page walk ratio" units="ratio" description="The share of code translations that read the page tables">
    <formula value="itlb_walk / l1i_tlb">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 eMAG C1-Nano C1-Pro C1-Premium C1-Ultra</formula>
  </metric>
  <metric name="frontend_stalled_cycles" title="Front-end stalled cycles" units="% of cycles" description="The share of cycles with no instruction to run">
    <formula value="100 * ibuf_stall / cpu_cycles">ARM1136 ARM1176</formula>
    <formula value="100 * cycles_inst_stall / cpu_cycles">Cortex-A8</formula>
    <formula value="100 * icache_dep_stall_cycles / cpu_cycles">Cortex-A9</formula>
    <formula value="100 * stall_frontend / cpu_cycles">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Exynos-M3 ThunderX C1-Nano</formula>
    <formula value="stall_frontend / (cpu_cycles - imp_wfx_clock_cycles) * 100">C1-Pro</formula>
    <formula value="(stall_frontend - imp_wfx_clock_cycles) / (cpu_cycles - imp_wfx_clock_cycles) * 100">C1-Premium C1-Ultra</formula>
    <formula value="100 * stalled_cycles_frontend / cpu_cycles">Perf-Hardware</formula>
  </metric>
  <metric name="backend_stalled_cycles" title="Back-end stalled cycles" units="% of cycles" description="The share of cycles in which ready instructions had to wait">
    <formula value="100 * lsu_full_stall / cpu_cycles">ARM1136 ARM1176</formula>
    <formula value="100 * issue_stage_no_inst / cpu_cycles">Cortex-A9</formula>
    <formula value="100 * stall_backend / cpu_cycles">
      Cortex-A55 Cortex-A75 Cortex-A76 Cortex-A77 Cortex-A78 Cortex-A65 Neoverse-E1 Neoverse-N1 Neoverse-N2
      Neoverse-N3 Neoverse-V1 Neoverse-V2 Neoverse-V3 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710
      Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725 Exynos-M3 ThunderX C1-Nano</formula>
    <formula value="(stall_backend - imp_wfx_clock_cycles) / (cpu_cycles - imp_wfx_clock_cycles) * 100">C1-Pro</formula>
    <formula value="stall_backend / (cpu_cycles - imp_wfx_clock_cycles) * 100">C1-Premium C1-Ultra</formula>
    <formula value="100 * stalled_cycles_backend / cpu_cycles">Perf-Hardware</formula>
  </metric>
  <metric name="frontend_bound" title="Front-end bound" units="% of slots" description="The share of issue slots lost to fetching and decoding">
    <formula value="100 * (stall_slot_frontend / (cpu_cycles * 5) - br_mis_pred / cpu_cycles)" first_revision="0x03">Neoverse-N2</formula>
    <formula value="100 * ((stall_slot_frontend - cpu_cycles) / (5 * cpu_cycles) - br_mis_pred / cpu_cycles)" last_revision="0x02">Neoverse-N2</formula>
    <formula value="(stall_slot_frontend / (5 * cpu_cycles) - stall_frontend_flush / cpu_cycles) * 100">Neoverse-N3</formula>
    <formula value="100 * (stall_slot_frontend / (cpu_cycles * 8) - br_mis_pred * 4 / cpu_cycles)">Neoverse-V1</formula>
    <formula value="100 * (stall_slot_frontend / (cpu_cycles * 8) - br_mis_pred / cpu_cycles)">Neoverse-V2</formula>
    <formula value="(stall_slot_frontend / (10 * cpu_cycles) - stall_frontend_flush / cpu_cycles) * 100">Neoverse-V3</formula>
    <formula value="100 * (stall_slot_frontend / (slots * cpu_cycles) - stall_frontend_flush / cpu_cycles)">
      Cortex-A520 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725</formula>
    <formula value="(stall_slot_frontend / (3 * cpu_cycles) - stall_frontend_flush / cpu_cycles) * 100">C1-Nano</formula>
    <formula value="(stall_slot_frontend / (5 * (cpu_cycles - imp_wfx_clock_cycles)) - stall_frontend_flush / (cpu_cycles - imp_wfx_clock_cycles)) * 100">C1-Pro</formula>
    <formula value="((stall_slot_frontend - 10 * imp_wfx_clock_cycles) / (10 * (cpu_cycles - imp_wfx_clock_cycles)) - (stall_frontend_flush - imp_wfx_clock_cycles) / (cpu_cycles - imp_wfx_clock_cycles)) * 100">C1-Premium C1-Ultra</formula>
  </metric>
  <metric name="backend_bound" title="Back-end bound" units="% of slots" description="The share of issue slots lost to waiting for data or execution units">
    <formula value="100 * stall_slot_backend / (slots * cpu_cycles)">
      Cortex-A78 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4
      Cortex-X925 Cortex-A725</formula>
    <formula value="100 * (stall_slot_backend / (cpu_cycles * 5) - br_mis_pred * 3 / cpu_cycles)">Neoverse-N2</formula>
    <formula value="stall_slot_backend / (5 * cpu_cycles) * 100">Neoverse-N3</formula>
    <formula value="stall_slot_backend / (8 * cpu_cycles) * 100">Neoverse-V1</formula>
    <formula value="100 * (stall_slot_backend / (cpu_cycles * 8) - br_mis_pred * 3 / cpu_cycles)">Neoverse-V2</formula>
    <formula value="stall_slot_backend / (10 * cpu_cycles) * 100">Neoverse-V3</formula>
    <formula value="stall_slot_backend / (3 * cpu_cycles) * 100">C1-Nano</formula>
    <formula value="(stall_slot_backend - 5 * imp_wfx_clock_cycles) / (5 * (cpu_cycles - imp_wfx_clock_cycles)) * 100">C1-Pro</formula>
    <formula value="stall_slot_backend / (10 * (cpu_cycles - imp_wfx_clock_cycles)) * 100">C1-Premium C1-Ultra</formula>
  </metric>
  <metric name="bad_speculation" title="Bad speculation" units="% of slots" description="The share of issue slots spent on work that was thrown away">
    <formula value="100 * ((1 - op_retired / op_spec) * (1 - stall_slot / (cpu_cycles * 5)) + br_mis_pred * 4 / cpu_cycles)" first_revision="0x03">Neoverse-N2</formula>
    <formula value="100 * ((1 - op_retired / op_spec) * (1 - (stall_slot - cpu_cycles) / (cpu_cycles * 5)) + br_mis_pred * 4 / cpu_cycles)" last_revision="0x02">Neoverse-N2</formula>
    <formula value="(1 - stall_slot / (5 * cpu_cycles)) * (1 - op_retired / op_spec) * 100 + stall_frontend_flush / cpu_cycles * 100">Neoverse-N3</formula>
    <formula value="100 * ((1 - op_retired / op_spec) * (1 - stall_slot / (cpu_cycles * 8)) + br_mis_pred * 4 / cpu_cycles)">Neoverse-V1 Neoverse-V2</formula>
    <formula value="(1 - stall_slot / (10 * cpu_cycles)) * (1 - op_retired / op_spec) * 100 + stall_frontend_flush / cpu_cycles * 100">Neoverse-V3</formula>
    <formula value="100 * ((1 - stall_slot / (slots * cpu_cycles)) * (1 - op_retired / op_spec) + stall_frontend_flush / cpu_cycles)">
      Cortex-A520 Cortex-A720 Cortex-X4 Cortex-X925 Cortex-A725</formula>
    <formula value="(1 - stall_slot / (3 * cpu_cycles)) * (1 - op_retired / op_spec) * 100 + stall_frontend_flush / cpu_cycles * 100">C1-Nano</formula>
    <formula value="(1 - (stall_slot - 5 * imp_wfx_clock_cycles) / (5 * (cpu_cycles - imp_wfx_clock_cycles))) * (1 - op_retired / op_spec) * 100 + stall_frontend_flush / (cpu_cycles - imp_wfx_clock_cycles) * 100">C1-Pro</formula>
    <formula value="(1 - (stall_slot - 10 * imp_wfx_clock_cycles) / (10 * (cpu_cycles - imp_wfx_clock_cycles))) * (1 - op_retired / op_spec) * 100 + (stall_frontend_flush - imp_wfx_clock_cycles) / (cpu_cycles - imp_wfx_clock_cycles) * 100">C1-Premium C1-Ultra</formula>
  </metric>
  <metric name="retiring" title="Retiring" units="% of slots" description="The share of issue slots that did useful work">
    <formula value="100 * (1 - stall_slot / (slots * cpu_cycles)) * op_retired / op_spec">
      Cortex-A78 Cortex-X1 Cortex-X2 Cortex-A510 Cortex-A520 Cortex-A710 Cortex-X3 Cortex-A715 Cortex-A720 Cortex-X4
      Cortex-X925 Cortex-A725</formula>
    <formula value="(1 - stall_slot / (cpu_cycles * 5)) * (op_retired / op_spec) * 100" first_revision="0x03">Neoverse-N2</formula>
    <formula value="100 * (op_retired / op_spec * (1 - (stall_slot - cpu_cycles) / (cpu_cycles * 5)))" last_revision="0x02">Neoverse-N2</formula>
    <formula value="(1 - stall_slot / (cpu_cycles * 5)) * (op_retired / op_spec) * 100">Neoverse-N3</formula>
    <formula value="(1 - stall_slot / (cpu_cycles * 8)) * (op_retired / op_spec) * 100">Neoverse-V1</formula>
    <formula value="100 * (op_retired / op_spec * (1 - stall_slot / (cpu_cycles * 8)))">Neoverse-V2</formula>
    <formula value="(1 - stall_slot / (cpu_cycles * 10)) * (op_retired / op_spec) * 100">Neoverse-V3</formula>
    <formula value="(1 - stall_slot / (cpu_cycles * 3)) * (op_retired / op_spec) * 100">C1-Nano</formula>
    <formula value="(1 - (stall_slot - 5 * imp_wfx_clock_cycles) / ((cpu_cycles - imp_wfx_clock_cycles) * 5)) * (op_retired / op_spec) * 100">C1-Pro</formula>
    <formula value="(1 - (stall_slot - 10 * imp_wfx_clock_cycles) / ((cpu_cycles - imp_wfx_clock_cycles) * 10)) * (op_retired / op_spec) * 100">C1-Premium C1-Ultra</formula>
  </metric>
</metrics>
