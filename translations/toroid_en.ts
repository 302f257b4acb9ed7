<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en_US">
<context>
    <name>CommandForm</name>
    <message numerus="yes">
        <source>Reboot %n Node(s)</source>
        <translation>
            <numerusform>Reboot %n Node</numerusform>
            <numerusform>Reboot %n Nodes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Change the Modes of %n Node(s)</source>
        <translation>
            <numerusform>Change the Modes of %n Node</numerusform>
            <numerusform>Change the Modes of %n Nodes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Details</name>
    <message numerus="yes">
        <source>%n task(s)</source>
        <translation>
            <numerusform>%n task</numerusform>
            <numerusform>%n tasks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n midplane(s)</source>
        <translation>
            <numerusform>%n midplane</numerusform>
            <numerusform>%n midplanes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n CPU(s)</source>
        <translation>
            <numerusform>%n CPU</numerusform>
            <numerusform>%n CPUs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>segments of %n node(s)</source>
        <translation>
            <numerusform>segments of %n node</numerusform>
            <numerusform>segments of %n nodes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n CPU(s) of each node</source>
        <translation>
            <numerusform>%n CPU of each node</numerusform>
            <numerusform>%n CPUs of each node</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n CPU(s) of each socket</source>
        <translation>
            <numerusform>%n CPU of each socket</numerusform>
            <numerusform>%n CPUs of each socket</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s)</source>
        <translation>
            <numerusform>%Ln job</numerusform>
            <numerusform>%Ln jobs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln node(s)</source>
        <translation>
            <numerusform>%Ln node</numerusform>
            <numerusform>%Ln nodes</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Figure</name>
    <message numerus="yes">
        <source>%n more</source>
        <translation>
            <numerusform>%n more</numerusform>
            <numerusform>%n more</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>JobPreview</name>
    <message numerus="yes">
        <source>That is a block of %1 midplanes with %n cable(s).</source>
        <translation>
            <numerusform>That is a block of %1 midplanes with %n cable.</numerusform>
            <numerusform>That is a block of %1 midplanes with %n cables.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>LayoutColouring</name>
    <message numerus="yes">
        <source>%n other(s)</source>
        <translation>
            <numerusform>%n other</numerusform>
            <numerusform>%n others</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>ResultWording</name>
    <message numerus="yes">
        <source>Unchanged, its mean wait is %1 below the real one: %2 against %3, for %Ln job(s).</source>
        <translation>
            <numerusform>Unchanged, its mean wait is %1 below the real one: %2 against %3, for %Ln job.</numerusform>
            <numerusform>Unchanged, its mean wait is %1 below the real one: %2 against %3, for %Ln jobs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Unchanged, its mean wait is %1 above the real one: %2 against %3, for %Ln job(s).</source>
        <translation>
            <numerusform>Unchanged, its mean wait is %1 above the real one: %2 against %3, for %Ln job.</numerusform>
            <numerusform>Unchanged, its mean wait is %1 above the real one: %2 against %3, for %Ln jobs.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TopologyWording</name>
    <message numerus="yes">
        <source>%n core(s)</source>
        <translation>
            <numerusform>%n core</numerusform>
            <numerusform>%n cores</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n thread(s)</source>
        <translation>
            <numerusform>%n thread</numerusform>
            <numerusform>%n threads</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s)</source>
        <translation>
            <numerusform>%n GPU</numerusform>
            <numerusform>%n GPUs</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>TorusFault</name>
    <message numerus="yes">
        <source>%n node board(s) failed</source>
        <translation>
            <numerusform>%n node board failed</numerusform>
            <numerusform>%n node boards failed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n c-node(s) failed</source>
        <translation>
            <numerusform>%n c-node failed</numerusform>
            <numerusform>%n c-nodes failed</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message numerus="yes">
        <source>%1 c-node(s)</source>
        <translation>
            <numerusform>%1 c-node</numerusform>
            <numerusform>%1 c-nodes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 node(s)</source>
        <translation>
            <numerusform>%1 node</numerusform>
            <numerusform>%1 nodes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>and %n more</numerusform>
            <numerusform>and %n more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 and %n more</source>
        <translation>
            <numerusform>%1 and %n more</numerusform>
            <numerusform>%1 and %n more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n core(s) on %1</source>
        <translation>
            <numerusform>%n core on %1</numerusform>
            <numerusform>%n cores on %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::BlockDesigner</name>
    <message numerus="yes">
        <source>%n block(s).</source>
        <translation>
            <numerusform>%n block.</numerusform>
            <numerusform>%n blocks.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ClusterActions</name>
    <message numerus="yes">
        <source>Stop %n job(s), to run again from the beginning?</source>
        <translation>
            <numerusform>Stop %n job, to run again from the beginning?</numerusform>
            <numerusform>Stop %n jobs, to run again from the beginning?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Cancel %n job(s)?</source>
        <translation>
            <numerusform>Cancel %n job?</numerusform>
            <numerusform>Cancel %n jobs?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Cancel %n Job(s)</source>
        <translation>
            <numerusform>Cancel %n Job</numerusform>
            <numerusform>Cancel %n Jobs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 uses %2. The limit holds back %n job(s).</source>
        <translation>
            <numerusform>%1 uses %2. The limit holds back %n job.</numerusform>
            <numerusform>%1 uses %2. The limit holds back %n jobs.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ClusterTabs</name>
    <message numerus="yes">
        <source>%n out</source>
        <comment>nodes that are out of service</comment>
        <translation>
            <numerusform>%n out</numerusform>
            <numerusform>%n out</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ConcernList</name>
    <message numerus="yes">
        <source>%n more of these kinds. Type “attention” in the console to list them all.</source>
        <translation>
            <numerusform>%n more of these kinds. Type “attention” in the console to list them all.</numerusform>
            <numerusform>%n more of these kinds. Type “attention” in the console to list them all.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ConfigurationPage</name>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>and %n more</numerusform>
            <numerusform>and %n more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Write %n File(s)</source>
        <translation>
            <numerusform>Write %n File</numerusform>
            <numerusform>Write %n Files</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ConnectDialog</name>
    <message numerus="yes">
        <source>The last %n day(s), from slurmdbd</source>
        <translation>
            <numerusform>The last %n day, from slurmdbd</numerusform>
            <numerusform>The last %n days, from slurmdbd</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::Console</name>
    <message numerus="yes">
        <source>… and %n more line(s); narrow the command, or run it with toroidctl</source>
        <translation>
            <numerusform>… and %n more line; narrow the command, or run it with toroidctl</numerusform>
            <numerusform>… and %n more lines; narrow the command, or run it with toroidctl</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::EditReview</name>
    <message numerus="yes">
        <source>%Ln waiting job(s) would start later.</source>
        <translation>
            <numerusform>%Ln waiting job would start later.</numerusform>
            <numerusform>%Ln waiting jobs would start later.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 value(s) will be restored</source>
        <translation>
            <numerusform>%1 value will be restored</numerusform>
            <numerusform>%1 values will be restored</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 value(s) will change</source>
        <translation>
            <numerusform>%1 value will change</numerusform>
            <numerusform>%1 values will change</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This overwrites %Ln later change(s).</source>
        <translation>
            <numerusform>This overwrites %Ln later change.</numerusform>
            <numerusform>This overwrites %Ln later changes.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ExperimentDialog</name>
    <message numerus="yes">
        <source>%n emulated run(s): one unchanged, to compare the others with.</source>
        <translation>
            <numerusform>%n emulated run: one unchanged, to compare the others with.</numerusform>
            <numerusform>%n emulated runs: one unchanged, to compare the others with.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ExperimentsPage</name>
    <message numerus="yes">
        <source>Running %n fork(s)…</source>
        <translation>
            <numerusform>Running %n fork…</numerusform>
            <numerusform>Running %n forks…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1, from %2 to %3. Waits are those of the %Ln job(s) that started in every run.</source>
        <translation>
            <numerusform>%1, from %2 to %3. Waits are those of the %Ln job that started in every run.</numerusform>
            <numerusform>%1, from %2 to %3. Waits are those of the %Ln jobs that started in every run.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::HistoryPage</name>
    <message numerus="yes">
        <source>%Ln finished job(s). Double-click one to go to its start.</source>
        <translation>
            <numerusform>%Ln finished job. Double-click one to go to its start.</numerusform>
            <numerusform>%Ln finished jobs. Double-click one to go to its start.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Only %Ln row(s) are shown. Search, or choose a shorter span, for the others.</source>
        <translation>
            <numerusform>Only %Ln row is shown. Search, or choose a shorter span, for the others.</numerusform>
            <numerusform>Only %Ln rows are shown. Search, or choose a shorter span, for the others.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln difference(s).</source>
        <translation>
            <numerusform>%Ln difference.</numerusform>
            <numerusform>%Ln differences.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s). Double-click one to go to its moment.</source>
        <translation>
            <numerusform>%Ln row. Double-click one to go to its moment.</numerusform>
            <numerusform>%Ln rows. Double-click one to go to its moment.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ImpactLabel</name>
    <message numerus="yes">
        <source>%Ln waiting job(s) would start later, if all run to their limits:</source>
        <translation>
            <numerusform>%Ln waiting job would start later, if all jobs run to their limits:</numerusform>
            <numerusform>%Ln waiting jobs would start later, if all run to their limits:</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s) would start earlier:</source>
        <translation>
            <numerusform>%Ln job would start earlier:</numerusform>
            <numerusform>%Ln jobs would start earlier:</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln waiting job(s) may start earlier or later: the preview ran out of time after looking %1 ahead.</source>
        <translation>
            <numerusform>%Ln waiting job may start earlier or later: the preview ran out of time after looking %1 ahead.</numerusform>
            <numerusform>%Ln waiting jobs may start earlier or later: the preview ran out of time after looking %1 ahead.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ImportDialog</name>
    <message numerus="yes">
        <source>%Ln job(s) added; the file has %1. The machine is %2.</source>
        <translation>
            <numerusform>%Ln job added; the file has %1. The machine is %2.</numerusform>
            <numerusform>%Ln jobs added; the file has %1. The machine is %2.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n skipped: %1</source>
        <translation>
            <numerusform>%n skipped: %1</numerusform>
            <numerusform>%n skipped: %1</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::LayoutTree</name>
    <message numerus="yes">
        <source>%1 entities</source>
        <translation>
            <numerusform>%1 entity</numerusform>
            <numerusform>%1 entities</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::MaintenanceDialog</name>
    <message numerus="yes">
        <source>Closing sends no further batch, and %n node(s) haven&apos;t had their turn.</source>
        <translation>
            <numerusform>Closing sends no further batch, and %n node hasn&apos;t had its turn.</numerusform>
            <numerusform>Closing sends no further batch, and %n nodes haven&apos;t had their turn.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reboot %n node(s), each once its jobs have ended?</source>
        <translation>
            <numerusform>Reboot %n node once its jobs have ended?</numerusform>
            <numerusform>Reboot %n nodes, each once its jobs have ended?</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ModeSummary</name>
    <message numerus="yes">
        <source>Nodes wanted: %1, by %Ln job(s)</source>
        <translation>
            <numerusform>Nodes wanted: %1, by %Ln job</numerusform>
            <numerusform>Nodes wanted: %1, by %Ln jobs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Waiting jobs want it on %1 nodes, but only %Ln usable node(s) have it.</source>
        <translation>
            <numerusform>Waiting jobs want it on %1 nodes, but only %Ln usable node has it.</numerusform>
            <numerusform>Waiting jobs want it on %1 nodes, but only %Ln usable nodes have it.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more will reboot into it.</source>
        <translation>
            <numerusform>%Ln more will reboot into it.</numerusform>
            <numerusform>%Ln more will reboot into it.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Reboot %Ln Node(s) into It…</source>
        <translation>
            <numerusform>Reboot %Ln Node into It…</numerusform>
            <numerusform>Reboot %Ln Nodes into It…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Only %Ln node(s) can be spared.</source>
        <translation>
            <numerusform>Only %Ln node can be spared.</numerusform>
            <numerusform>Only %Ln nodes can be spared.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::NodeMap</name>
    <message numerus="yes">
        <source>Not drawn: %n running job(s) whose nodes aren&apos;t recorded</source>
        <translation>
            <numerusform>Not drawn: %n running job whose nodes aren&apos;t recorded</numerusform>
            <numerusform>Not drawn: %n running jobs whose nodes aren&apos;t recorded</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Job %1  ·  %2  ·  %3  ·  %n CPU(s)</source>
        <translation>
            <numerusform>Job %1  ·  %2  ·  %3  ·  %n CPU</numerusform>
            <numerusform>Job %1  ·  %2  ·  %3  ·  %n CPUs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>and %n more</numerusform>
            <numerusform>and %n more</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::OverviewPage</name>
    <message numerus="yes">
        <source>%n backfilled</source>
        <translation>
            <numerusform>%n backfilled</numerusform>
            <numerusform>%n backfilled</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>for %1 and %Ln GPU(s)</source>
        <translation>
            <numerusform>for %1 and %Ln GPU</numerusform>
            <numerusform>for %1 and %Ln GPUs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The last %n hour(s)</source>
        <translation>
            <numerusform>The last %n hour</numerusform>
            <numerusform>The last %n hours</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The last %n day(s)</source>
        <translation>
            <numerusform>The last %n day</numerusform>
            <numerusform>The last %n days</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ResourceBars</name>
    <message numerus="yes">
        <source>%n more can&apos;t be used, as the CPUs or the memory of their nodes are taken.</source>
        <translation>
            <numerusform>%n more can&apos;t be used, as the CPUs or the memory of its node are taken.</numerusform>
            <numerusform>%n more can&apos;t be used, as the CPUs or the memory of their nodes are taken.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::SchedulePage</name>
    <message numerus="yes">
        <source>Not drawn: %n job(s) without named nodes on this machine.</source>
        <translation>
            <numerusform>Not drawn: %n job without named nodes on this machine.</numerusform>
            <numerusform>Not drawn: %n jobs without named nodes on this machine.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::SimulateDialog</name>
    <message numerus="yes">
        <source>%n skipped: %1</source>
        <translation>
            <numerusform>%n skipped: %1</numerusform>
            <numerusform>%n skipped: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s) scheduled. Mean wait %1, utilisation %2.</source>
        <translation>
            <numerusform>%Ln job scheduled. Mean wait %1, utilisation %2.</numerusform>
            <numerusform>%Ln jobs scheduled. Mean wait %1, utilisation %2.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::TorusModel</name>
    <message numerus="yes">
        <source>%n direct cable(s)</source>
        <translation>
            <numerusform>%n direct cable</numerusform>
            <numerusform>%n direct cables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n wrap-around cable(s)</source>
        <translation>
            <numerusform>%n wrap-around cable</numerusform>
            <numerusform>%n wrap-around cables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n passthrough(s)</source>
        <translation>
            <numerusform>%n passthrough</numerusform>
            <numerusform>%n passthroughs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %n smaller</source>
        <translation>
            <numerusform>and %n smaller</numerusform>
            <numerusform>and %n smaller</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n clashing cable(s)</source>
        <translation>
            <numerusform>%n clashing cable</numerusform>
            <numerusform>%n clashing cables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed cable(s)</source>
        <translation>
            <numerusform>%n failed cable</numerusform>
            <numerusform>%n failed cables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>and %n more</numerusform>
            <numerusform>and %n more</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n clashing midplane(s)</source>
        <translation>
            <numerusform>%n clashing midplane</numerusform>
            <numerusform>%n clashing midplanes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n cable(s) can&apos;t be used.</source>
        <translation>
            <numerusform>%n cable can&apos;t be used.</numerusform>
            <numerusform>%n cables can&apos;t be used.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Hatched: %n unavailable</source>
        <translation>
            <numerusform>Hatched: %n unavailable</numerusform>
            <numerusform>Hatched: %n unavailable</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Dotted: %n reserved later</source>
        <translation>
            <numerusform>Dotted: %n reserved later</numerusform>
            <numerusform>Dotted: %n reserved later</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::TreeItem</name>
    <message numerus="yes">
        <source>%1 more link(s) aren&apos;t drawn.</source>
        <translation>
            <numerusform>%1 more link isn&apos;t drawn.</numerusform>
            <numerusform>%1 more links aren&apos;t drawn.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 more line(s) from second parents aren&apos;t drawn.</source>
        <translation>
            <numerusform>%1 more line from a second parent isn&apos;t drawn.</numerusform>
            <numerusform>%1 more lines from second parents aren&apos;t drawn.</numerusform>
        </translation>
    </message>
</context>
</TS>
