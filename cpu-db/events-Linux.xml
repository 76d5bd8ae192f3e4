<?xml version="1.0" encoding="UTF-8"?>
<!-- The counters that belong to no core. `counter` is Arm's name, `mnemonic` the short one. -->
<events>
  <category name="CPU">
    <event counter="${cluster}_user" mnemonic="cpu_user" aliases="Linux_cpu_user Linux_cpuload_user" source="polled" units="s" title="User time, whole board" description="Time that each CPU spent running programs"/>
    <event counter="${cluster}_system" mnemonic="cpu_system" aliases="Linux_cpu_system Linux_cpuload_system" source="polled" units="s" title="Kernel time, whole board" description="Time that each CPU spent in the kernel"/>
    <event counter="${cluster}_freq" mnemonic="cpu_freq" aliases="freq frequency cpufreq Linux_power_cpu_freq ftrace_power_cpu_frequency" source="polled" class="absolute" units="Hz" title="CPU frequency" description="The clock rate of each CPU"/>
    <event counter="${cluster}_irq" mnemonic="irq" aliases="interrupts Linux_irq_irq" source="polled" title="Interrupts" description="Hardware interrupts that the kernel handled"/>
    <event counter="${cluster}_softirq" mnemonic="softirq" aliases="Linux_irq_softirq" source="polled" title="Soft interrupts" description="Runs of the kernel's deferred interrupt work"/>
    <event counter="${cluster}_switch" mnemonic="switches" aliases="Linux_sched_switch" source="polled" title="Task switches" description="Changes of the running thread, on the whole system"/>
    <event counter="Linux_cpu_wait_contention" mnemonic="cpu_wait" aliases="contention" source="scheduler" units="s" title="Waiting for a CPU" description="Time that threads were ready to run while others ran"/>
    <event counter="Linux_cpu_wait_io" mnemonic="io_wait" aliases="iowait" source="scheduler" units="s" title="Waiting for I/O" description="Time that threads spent in uninterruptible sleep"/>
    <event mnemonic="process_cpu" source="polled" units="s" title="Process CPU time" description="User and kernel time of each profiled process"/>
  </category>
  <category name="Memory">
    <event counter="Linux_meminfo_memused2" mnemonic="mem_used" aliases="memused Linux_meminfo_memused" source="polled" class="absolute" units="B" title="Memory used" description="Memory that is not free, caches included"/>
    <event counter="Linux_meminfo_memfree" mnemonic="mem_free" aliases="memfree" source="polled" class="absolute" units="B" title="Memory free" description="Memory that holds nothing"/>
    <event counter="Linux_meminfo_bufferram" mnemonic="mem_buffers" source="polled" class="absolute" units="B" title="Memory in buffers" description="Memory that holds blocks of storage devices"/>
    <event counter="Linux_meminfo_cached" mnemonic="mem_cached" source="polled" class="absolute" units="B" title="Memory in the page cache" description="Memory that holds the contents of files"/>
    <event counter="Linux_meminfo_slab" mnemonic="mem_slab" source="polled" class="absolute" units="B" title="Memory in kernel slabs" description="Memory that holds the kernel's own objects"/>
    <event mnemonic="process_rss" aliases="rss" source="polled" class="absolute" units="B" title="Resident memory" description="The memory of each profiled process that is in RAM"/>
  </category>
  <category name="Input and output">
    <event counter="Linux_block_rq_rd" mnemonic="disk_read" source="polled" units="B" title="Disk reads" description="Bytes read from storage devices"/>
    <event counter="Linux_block_rq_wr" mnemonic="disk_write" source="polled" units="B" title="Disk writes" description="Bytes written to storage devices, the capture's own included"/>
    <event counter="Linux_net_rx" mnemonic="net_rx" source="polled" units="B" title="Network received" description="Bytes that came in on network interfaces"/>
    <event counter="Linux_net_tx" mnemonic="net_tx" source="polled" units="B" title="Network sent" description="Bytes that went out on network interfaces"/>
  </category>
  <category name="Sensors">
    <event mnemonic="temperature" aliases="temp thermal" source="polled" class="absolute" units="°C" title="Temperature" description="Every thermal zone"/>
    <event mnemonic="hwmon" aliases="sensors" source="polled" class="absolute" title="Hardware monitors" description="Every hwmon sensor: voltage, current, power, energy and temperature"/>
    <event mnemonic="powercap" aliases="energy" source="polled" units="J" title="Energy" description="The energy used by every powercap zone"/>
  </category>
  <category name="perf's software events" supports_event_based_sampling="yes">
    <event counter="PERF_COUNT_SW_CPU_CLOCK" event="0x0" mnemonic="cpu_clock" source="software" units="s" multiplier="1e-9" title="CPU clock" description="Time on a CPU, by the kernel's timer"/>
    <event counter="PERF_COUNT_SW_TASK_CLOCK" event="0x1" mnemonic="task_clock" source="software" units="s" multiplier="1e-9" title="Task clock" description="Time that the profiled threads were running"/>
    <event counter="PERF_COUNT_SW_PAGE_FAULTS" event="0x2" mnemonic="page_faults" aliases="faults" source="software" title="Page faults" description="Accesses to a page that the kernel had to map first"/>
    <event counter="PERF_COUNT_SW_CONTEXT_SWITCHES" event="0x3" mnemonic="context_switches" aliases="cs" source="software" title="Context switches" description="Times that a profiled thread left its CPU"/>
    <event counter="PERF_COUNT_SW_CPU_MIGRATIONS" event="0x4" mnemonic="cpu_migrations" aliases="migrations" source="software" title="Migrations" description="Times that a thread moved to another CPU"/>
    <event counter="PERF_COUNT_SW_PAGE_FAULTS_MIN" event="0x5" mnemonic="minor_faults" source="software" title="Minor page faults" description="Page faults served from memory"/>
    <event counter="PERF_COUNT_SW_PAGE_FAULTS_MAJ" event="0x6" mnemonic="major_faults" source="software" title="Major page faults" description="Page faults that waited for storage"/>
    <event counter="PERF_COUNT_SW_ALIGNMENT_FAULTS" event="0x7" mnemonic="alignment_faults" source="software" title="Alignment faults" description="Unaligned accesses that the kernel had to complete"/>
    <event counter="PERF_COUNT_SW_EMULATION_FAULTS" event="0x8" mnemonic="emulation_faults" source="software" title="Emulation faults" description="Instructions that the kernel had to emulate"/>
  </category>
  <category name="Tracepoints that Arm's gatord has names for">
    <event counter="ftrace_block_block_rq_issue" mnemonic="disk_requests" tracepoint="block/block_rq_issue" title="Disk requests" description="Requests sent to storage devices"/>
    <event counter="ftrace_block_block_rq_complete" mnemonic="disk_completions" tracepoint="block/block_rq_complete" title="Disk completions" description="Requests that storage devices finished"/>
    <event counter="ftrace_power_cpu_idle" mnemonic="idle_changes" tracepoint="power/cpu_idle" title="Idle state changes" description="Times that a CPU entered or left an idle state"/>
  </category>
</events>
