<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de_DE">
<context>
    <name>AccountTables</name>
    <message>
        <source>Running</source>
        <translation>Laufend</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
    <message>
        <source>Account or user</source>
        <translation>Account oder Benutzer</translation>
    </message>
    <message>
        <source>Shares</source>
        <translation>Anteile</translation>
    </message>
    <message>
        <source>Entitled to</source>
        <translation>Anspruch</translation>
    </message>
    <message>
        <source>Has used</source>
        <translation>Verbraucht</translation>
    </message>
    <message>
        <source>Fair-share</source>
        <translation>Fair-Share</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>parent&apos;s</source>
        <translation>wie übergeordnet</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>Usage factor</source>
        <translation>Nutzungsfaktor</translation>
    </message>
    <message>
        <source>Preempts</source>
        <translation>Verdrängt</translation>
    </message>
    <message>
        <source>Whose jobs</source>
        <translation>Wessen Jobs</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>Limit</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>Belegt</translation>
    </message>
    <message>
        <source>Set in</source>
        <translation>Gesetzt in</translation>
    </message>
    <message>
        <source>Each job</source>
        <translation>Jeder Job</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Jobs held back</source>
        <translation>Blockierte Jobs</translation>
    </message>
</context>
<context>
    <name>AccountsPage</name>
    <message>
        <source>Accounts</source>
        <translation>Accounts</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Accounts and users</source>
        <translation>Accounts und Benutzer</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>Aktionen</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Hinzufügen</translation>
    </message>
    <message>
        <source>Accounts, users and QOS</source>
        <translation>Accounts, Benutzer und QOS</translation>
    </message>
    <message>
        <source>Show all limits</source>
        <translation>Alle Limits anzeigen</translation>
    </message>
    <message>
        <source>Change Limit…</source>
        <translation>Limit ändern…</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>Limits</translation>
    </message>
</context>
<context>
    <name>Askpass</name>
    <message>
        <source>Logging In with ssh</source>
        <translation>Anmeldung mit ssh</translation>
    </message>
</context>
<context>
    <name>BlockCondition</name>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Booting</source>
        <translation>Bootet</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>Frei</translation>
    </message>
    <message>
        <source>Faulty</source>
        <translation>Gestört</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>Bereit</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>Belegt</translation>
    </message>
</context>
<context>
    <name>BlockDesigner</name>
    <message>
        <source>Design Blocks</source>
        <translatorcomment>This whole catalogue is model-translated, and no native speaker has reviewed it. The glossary is in docs/internals/translations.md.</translatorcomment>
        <translation>Blöcke entwerfen</translation>
    </message>
    <message>
        <source>Design blocks</source>
        <translation>Blöcke entwerfen</translation>
    </message>
    <message>
        <source>The torus</source>
        <translation>Der Torus</translation>
    </message>
    <message>
        <source>&amp;Layout</source>
        <translation>&amp;Layout</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>Blöcke</translation>
    </message>
    <message>
        <source>Mesh in</source>
        <translation>Mesh in</translation>
    </message>
    <message>
        <source>A dimension that is no mesh is a torus</source>
        <translation>Eine Dimension, die kein Mesh ist, ist ein Torus</translation>
    </message>
    <message>
        <source>A</source>
        <translation>A</translation>
    </message>
    <message>
        <source>X</source>
        <translation>X</translation>
    </message>
    <message>
        <source>Y</source>
        <translation>Y</translation>
    </message>
    <message>
        <source>Z</source>
        <translation>Z</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>Lös&amp;chen</translation>
    </message>
    <message>
        <source>&amp;Clear</source>
        <translation>L&amp;eeren</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>Wiederholen</translation>
    </message>
    <message>
        <source>&amp;Save bluegene.conf…</source>
        <translation>bluegene.conf &amp;speichern…</translation>
    </message>
    <message>
        <source>&amp;Apply…</source>
        <translation>&amp;Anwenden…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>&amp;Fill</source>
        <translation>Au&amp;ffüllen</translation>
    </message>
    <message>
        <source>Give the remaining c-nodes to as few blocks as possible</source>
        <translation>Die übrigen C-Nodes auf möglichst wenige Blöcke verteilen</translation>
    </message>
    <message>
        <source>Drag from corner to corner, with Shift to wrap around. Or move with A, X, Y and Z, grow with Shift, and press Enter.</source>
        <translation>Von Ecke zu Ecke ziehen, mit Umschalt über den Rand. Oder: A, X, Y, Z bewegen, Umschalt vergrößert, dann Eingabetaste.</translation>
    </message>
</context>
<context>
    <name>CommandDialog</name>
    <message>
        <source>The equivalent Slurm command</source>
        <translation>Der entsprechende Slurm-Befehl</translation>
    </message>
</context>
<context>
    <name>CommandForm</name>
    <message>
        <source>Edit Job %1</source>
        <translation>Job %1 bearbeiten</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Anwenden</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>Zeitlimit</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>Kommentar</translation>
    </message>
    <message>
        <source>Tasks at once</source>
        <translation>Tasks gleichzeitig</translation>
    </message>
    <message>
        <source>It has started, so its size and place are settled.</source>
        <translation>Der Job ist gestartet; Größe und Ort stehen daher fest.</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>Reservation</source>
        <translation>Reservierung</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Features</translation>
    </message>
    <message>
        <source>Dependency</source>
        <translation>Abhängigkeit</translation>
    </message>
    <message>
        <source>Begin</source>
        <translation>Beginn</translation>
    </message>
    <message>
        <source>As soon as possible</source>
        <translation>So bald wie möglich</translation>
    </message>
    <message>
        <source>On nodes</source>
        <translation>Auf Knoten</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>Beliebig</translation>
    </message>
    <message>
        <source>Not on nodes</source>
        <translation>Nicht auf Knoten</translation>
    </message>
    <message>
        <source>Nice</source>
        <translation>Nice</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>Send a Signal</source>
        <translation>Signal senden</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>Senden</translation>
    </message>
    <message>
        <source>Signal</source>
        <translation>Signal</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>maintenance</source>
        <translation>Wartung</translation>
    </message>
    <message>
        <source>Drain Nodes</source>
        <translation>Knoten auf Drain setzen</translation>
    </message>
    <message>
        <source>Jobs that run there will finish, and no other will start.</source>
        <translation>Dort laufende Jobs laufen zu Ende, neue starten nicht.</translation>
    </message>
    <message>
        <source>Drain</source>
        <translation>Auf Drain setzen</translation>
    </message>
    <message>
        <source>Set Nodes Down</source>
        <translation>Knoten auf Down setzen</translation>
    </message>
    <message>
        <source>Jobs that run there stop at once, and are requeued if they allow it.</source>
        <translation>Dort laufende Jobs werden sofort gestoppt und neu eingereiht, sofern sie das zulassen.</translation>
    </message>
    <message>
        <source>Set Down</source>
        <translation>Auf Down setzen</translation>
    </message>
    <message>
        <source>Make Nodes Idle</source>
        <translation>Knoten auf Idle setzen</translation>
    </message>
    <message>
        <source>The nodes take jobs again, whatever their state was.</source>
        <translation>Die Knoten nehmen wieder Jobs an, unabhängig von ihrem bisherigen Zustand.</translation>
    </message>
    <message>
        <source>Make Idle</source>
        <translation>Auf Idle setzen</translation>
    </message>
    <message>
        <source>They differ</source>
        <translation>Unterschiedlich</translation>
    </message>
    <message>
        <source>Edit Nodes</source>
        <translation>Knoten bearbeiten</translation>
    </message>
    <message>
        <source>The change lasts until the configuration is read again.</source>
        <translation>Die Änderung gilt, bis die Konfiguration neu eingelesen wird.</translation>
    </message>
    <message>
        <source>GRES</source>
        <translation>GRES</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Gewicht</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>A host list, or ALL</source>
        <translation>Eine Hostliste oder ALL</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>Standard</translation>
    </message>
    <message>
        <source>Hidden</source>
        <translation>Verborgen</translation>
    </message>
    <message>
        <source>Default time</source>
        <translation>Standardzeit</translation>
    </message>
    <message>
        <source>The time limit</source>
        <translation>Das Zeitlimit</translation>
    </message>
    <message>
        <source>Smallest job</source>
        <translation>Kleinster Job</translation>
    </message>
    <message>
        <source>Largest job</source>
        <translation>Größter Job</translation>
    </message>
    <message>
        <source>Priority tier</source>
        <translation>Prioritätsstufe</translation>
    </message>
    <message>
        <source>Job factor</source>
        <translation>Job-Faktor</translation>
    </message>
    <message>
        <source>Oversubscribe</source>
        <translation>Überbelegung</translation>
    </message>
    <message>
        <source>For groups</source>
        <translation>Für Gruppen</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>For accounts</source>
        <translation>Für Accounts</translation>
    </message>
    <message>
        <source>Not accounts</source>
        <translation>Nicht für Accounts</translation>
    </message>
    <message>
        <source>For QOS</source>
        <translation>Für QOS</translation>
    </message>
    <message>
        <source>Limits of QOS</source>
        <translation>Limits der QOS</translation>
    </message>
    <message>
        <source>New Partition</source>
        <translation>Neue Partition</translation>
    </message>
    <message>
        <source>It lasts until the configuration is read again.</source>
        <translation>Sie besteht, bis die Konfiguration neu eingelesen wird.</translation>
    </message>
    <message>
        <source>Create</source>
        <translation>Anlegen</translation>
    </message>
    <message>
        <source>Edit Partition %1</source>
        <translation>Partition %1 bearbeiten</translation>
    </message>
    <message>
        <source>Remove Partition %1</source>
        <translation>Partition %1 entfernen</translation>
    </message>
    <message>
        <source>Its nodes stay in the cluster.</source>
        <translation>Ihre Knoten bleiben im Cluster.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>As each node has it</source>
        <translation>Je Knoten unverändert</translation>
    </message>
    <message>
        <source>Jobs are running on %1.</source>
        <translation>Auf %1 laufen Jobs.</translation>
    </message>
    <message numerus="yes">
        <source>Reboot %n Node(s)</source>
        <translation>
            <numerusform>%n Knoten neu starten</numerusform>
            <numerusform>%n Knoten neu starten</numerusform>
        </translation>
    </message>
    <message>
        <source>Reboot</source>
        <translation>Neu starten</translation>
    </message>
    <message>
        <source>Urgency</source>
        <translation>Dringlichkeit</translation>
    </message>
    <message>
        <source>None: busy nodes go on taking jobs</source>
        <translation>Keine: Belegte Knoten nehmen weiter Jobs an</translation>
    </message>
    <message>
        <source>Afterwards</source>
        <translation>Danach</translation>
    </message>
    <message>
        <source>In the state that they had</source>
        <translation>Im bisherigen Zustand</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>Optional</translation>
    </message>
    <message numerus="yes">
        <source>Change the Modes of %n Node(s)</source>
        <translation>
            <numerusform>Modi von %n Knoten ändern</numerusform>
            <numerusform>Modi von %n Knoten ändern</numerusform>
        </translation>
    </message>
    <message>
        <source>Set the Power Cap</source>
        <translation>Leistungsgrenze setzen</translation>
    </message>
    <message>
        <source>The nodes draw %1 when idle, and %2 at most. Running jobs go on; others are slowed or wait until they fit under the cap.</source>
        <translation>Die Knoten nehmen im Leerlauf %1 auf, höchstens %2. Laufende Jobs laufen weiter; andere werden gedrosselt oder warten, bis sie unter die Grenze passen.</translation>
    </message>
    <message>
        <source>Set Cap</source>
        <translation>Grenze setzen</translation>
    </message>
    <message>
        <source>Cap in watts</source>
        <translation>Grenze in Watt</translation>
    </message>
    <message>
        <source>Such as 900, 40k or 1.5M</source>
        <translation>Etwa 900, 40k oder 1.5M</translation>
    </message>
    <message>
        <source>Throttle Array %1</source>
        <translation>Array %1 drosseln</translation>
    </message>
    <message>
        <source>No more of its tasks than this run at the same time. 0 is no limit.</source>
        <translation>Höchstens so viele seiner Tasks laufen gleichzeitig. 0 heißt unbegrenzt.</translation>
    </message>
    <message>
        <source>Mark Nodes as Failing</source>
        <translation>Knoten als ausfallgefährdet markieren</translation>
    </message>
    <message>
        <source>The nodes are expected to fail soon. Jobs that run there will finish, and no other will start.</source>
        <translation>Die Knoten werden voraussichtlich bald ausfallen. Dort laufende Jobs enden regulär, und kein weiterer startet.</translation>
    </message>
    <message>
        <source>Mark as Failing</source>
        <translation>Als ausfallgefährdet markieren</translation>
    </message>
    <message>
        <source>Megabytes</source>
        <translation>Megabyte</translation>
    </message>
    <message>
        <source>General</source>
        <translation>Allgemein</translation>
    </message>
    <message>
        <source>Access</source>
        <translation>Zugang</translation>
    </message>
    <message>
        <source>Not QOS</source>
        <translation>Nicht für QOS</translation>
    </message>
    <message>
        <source>Only root submits</source>
        <translation>Nur root reicht ein</translation>
    </message>
    <message>
        <source>Refuse root&apos;s jobs</source>
        <translation>Jobs von root ablehnen</translation>
    </message>
    <message>
        <source>Scheduling</source>
        <translation>Planung</translation>
    </message>
    <message>
        <source>Billing weights</source>
        <translation>Abrechnungsgewichte</translation>
    </message>
    <message>
        <source>Each CPU counts 1</source>
        <translation>Jede CPU zählt 1</translation>
    </message>
    <message>
        <source>Minutes past the limit</source>
        <translation>Minuten über dem Limit</translation>
    </message>
    <message>
        <source>When preempted</source>
        <translation>Bei Verdrängung</translation>
    </message>
    <message>
        <source>Grace time</source>
        <translation>Schonfrist</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>Sekunden</translation>
    </message>
    <message>
        <source>Sharing</source>
        <translation>Teilen</translation>
    </message>
    <message>
        <source>One user per node</source>
        <translation>Ein Benutzer pro Knoten</translation>
    </message>
    <message>
        <source>Least loaded first</source>
        <translation>Geringste Last zuerst</translation>
    </message>
    <message>
        <source>CPUs of each node</source>
        <translation>CPUs jedes Knotens</translation>
    </message>
    <message>
        <source>CPUs of each socket</source>
        <translation>CPUs jedes Sockels</translation>
    </message>
    <message>
        <source>One job per block</source>
        <translation>Ein Job pro Block</translation>
    </message>
    <message>
        <source>Topology</source>
        <translation>Topologie</translation>
    </message>
    <message>
        <source>The default</source>
        <translation>Standard</translation>
    </message>
    <message>
        <source>Job resources</source>
        <translation>Job-Ressourcen</translation>
    </message>
    <message>
        <source>Default memory per CPU</source>
        <translation>Standardspeicher pro CPU</translation>
    </message>
    <message>
        <source>Default memory per node</source>
        <translation>Standardspeicher pro Knoten</translation>
    </message>
    <message>
        <source>Most memory per CPU</source>
        <translation>Max. Speicher pro CPU</translation>
    </message>
    <message>
        <source>Most memory per node</source>
        <translation>Max. Speicher pro Knoten</translation>
    </message>
    <message>
        <source>Default CPUs per GPU</source>
        <translation>Standard-CPUs pro GPU</translation>
    </message>
    <message>
        <source>Default memory per GPU</source>
        <translation>Standardspeicher pro GPU</translation>
    </message>
    <message>
        <source>A node reboots once it is idle.</source>
        <translation>Ein Knoten startet neu, sobald er frei ist.</translation>
    </message>
    <message>
        <source>The job&apos;s steps get the signal, and most signals end them.</source>
        <translation>Die Steps des Jobs erhalten das Signal, und die meisten Signale beenden sie.</translation>
    </message>
</context>
<context>
    <name>ConfigurationPage</name>
    <message>
        <source>Configuration</source>
        <translation>Konfiguration</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Add a file</source>
        <translation>Datei hinzufügen</translation>
    </message>
    <message>
        <source>Add a file beside slurm.conf</source>
        <translation>Eine Datei neben slurm.conf hinzufügen</translation>
    </message>
    <message>
        <source>Revert</source>
        <translation>Verwerfen</translation>
    </message>
    <message>
        <source>Go back to the text that the cluster runs with</source>
        <translation>Zu dem Text zurückkehren, mit dem der Cluster läuft</translation>
    </message>
    <message>
        <source>Save a copy…</source>
        <translation>Kopie speichern…</translation>
    </message>
    <message>
        <source>Write all files to a folder of your choice</source>
        <translation>Alle Dateien in einen Ordner Ihrer Wahl schreiben</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Speichern…</translation>
    </message>
    <message>
        <source>Write the edited files to where they came from</source>
        <translation>Die bearbeiteten Dateien an ihren ursprünglichen Ort schreiben</translation>
    </message>
    <message>
        <source>Apply…</source>
        <translation>Anwenden…</translation>
    </message>
    <message>
        <source>See the changes, then reconfigure the cluster with them</source>
        <translation>Die Änderungen ansehen und dann den Cluster damit neu konfigurieren</translation>
    </message>
    <message>
        <source>Text of the file</source>
        <translation>Text der Datei</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>Befunde</translation>
    </message>
</context>
<context>
    <name>ConnectDialog</name>
    <message>
        <source>Connect to Slurm</source>
        <translation>Mit Slurm verbinden</translation>
    </message>
    <message>
        <source>Connect to a Slurm cluster</source>
        <translation>Mit einem Slurm-Cluster verbinden</translation>
    </message>
    <message>
        <source>&amp;Saved as</source>
        <translation>&amp;Gespeichert als</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>SSH &amp;host</source>
        <translation>SSH-&amp;Host</translation>
    </message>
    <message>
        <source>This computer; or a host, such as ann@login</source>
        <translation>Dieser Rechner; oder ein Host wie ann@login</translation>
    </message>
    <message>
        <source>&amp;Commands in</source>
        <translation>&amp;Befehle in</translation>
    </message>
    <message>
        <source>On the PATH; or a folder, such as /opt/slurm/bin</source>
        <translation>Im PATH; oder ein Ordner wie /opt/slurm/bin</translation>
    </message>
    <message>
        <source>&amp;Poll every</source>
        <translation>&amp;Abfragen alle</translation>
    </message>
    <message>
        <source>&amp;Record in</source>
        <translation>Auf&amp;zeichnen in</translation>
    </message>
    <message>
        <source>Memory, until the window closes; or a file, new or to continue</source>
        <translation>Arbeitsspeicher; oder eine Datei, neu oder bestehend</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Auswählen…</translation>
    </message>
    <message>
        <source>The equivalent command</source>
        <translation>Der entsprechende Befehl</translation>
    </message>
    <message>
        <source>&amp;Begin with</source>
        <translation>&amp;Beginnen mit</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>A new recording can begin with the jobs, node events and reservations that slurmdbd has kept.</source>
        <translation>Eine neue Aufzeichnung kann mit den Jobs, Knotenereignissen und Reservierungen beginnen, die slurmdbd gespeichert hat.</translation>
    </message>
</context>
<context>
    <name>Console</name>
    <message>
        <source>Every form and button echoes its Slurm command here.</source>
        <translation>Jedes Formular und jede Schaltfläche zeigt hier den zugehörigen Slurm-Befehl.</translation>
    </message>
    <message>
        <source>Console output</source>
        <translation>Konsolenausgabe</translation>
    </message>
    <message>
        <source>squeue, sinfo, sbatch, scontrol, sacct, advance 2h, help  (Tab completes)</source>
        <translation>squeue, sinfo, sbatch, scontrol, sacct, advance 2h, help  (Tab vervollständigt)</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>Befehl</translation>
    </message>
</context>
<context>
    <name>Details</name>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>Form</translation>
    </message>
    <message>
        <source>Wiring</source>
        <translation>Verkabelung</translation>
    </message>
    <message>
        <source>Cables</source>
        <translation>Kabel</translation>
    </message>
    <message>
        <source>Passes through</source>
        <translation>Führt durch</translation>
    </message>
    <message>
        <source>Boot ends</source>
        <translation>Bootet bis</translation>
    </message>
    <message>
        <source>Boots</source>
        <translation>Boots</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Ausgefallen</translation>
    </message>
    <message>
        <source>In this block</source>
        <translation>In diesem Block</translation>
    </message>
    <message numerus="yes">
        <source>%n midplane(s)</source>
        <translation>
            <numerusform>%n Midplane</numerusform>
            <numerusform>%n Midplanes</numerusform>
        </translation>
    </message>
    <message>
        <source>Node board %1</source>
        <translation>Nodeboard %1</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>Belegt</translation>
    </message>
    <message>
        <source>Out of order</source>
        <translation>Defekt</translation>
    </message>
    <message>
        <source>Running here</source>
        <translation>Läuft hier</translation>
    </message>
    <message>
        <source>Midplanes</source>
        <translation>Midplanes</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>Steps</translation>
    </message>
    <message numerus="yes">
        <source>%n task(s)</source>
        <translation>
            <numerusform>%n Task</numerusform>
            <numerusform>%n Tasks</numerusform>
        </translation>
    </message>
    <message>
        <source>exit code %1</source>
        <translation>Exit-Code %1</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>Step %1</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>%1  %2, of %3</source>
        <translation>%1  %2, von %3</translation>
    </message>
    <message>
        <source>In the way</source>
        <translation>Im Weg</translation>
    </message>
    <message>
        <source>Reservation %1</source>
        <translation>Reservierung %1</translation>
    </message>
    <message>
        <source>Expected to start %1, in %2.</source>
        <translation>Voraussichtlicher Start: %1, in %2.</translation>
    </message>
    <message>
        <source>CPUs</source>
        <translation>CPUs</translation>
    </message>
    <message>
        <source>Licences</source>
        <translation>Lizenzen</translation>
    </message>
    <message>
        <source>Power</source>
        <translation>Leistung</translation>
    </message>
    <message>
        <source>Partitions</source>
        <translation>Partitionen</translation>
    </message>
    <message>
        <source>Job %1</source>
        <translation>Job %1</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>Reservation</source>
        <translation>Reservierung</translation>
    </message>
    <message>
        <source>Submitted</source>
        <translation>Eingereicht</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>Wartezeit</translation>
    </message>
    <message>
        <source>%1, backfilled</source>
        <translation>%1, per Backfill</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Gestartet</translation>
    </message>
    <message>
        <source>Ran</source>
        <translation>Laufzeit</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>Zeitlimit</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>Beendet</translation>
    </message>
    <message>
        <source>Exit code</source>
        <translation>Exit-Code</translation>
    </message>
    <message>
        <source>Signal</source>
        <translation>Signal</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>Kommentar</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1.</translation>
    </message>
    <message>
        <source>Front end</source>
        <translation>Frontend</translation>
    </message>
    <message>
        <source>GRES</source>
        <translation>GRES</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Features</translation>
    </message>
    <message>
        <source>Depends on</source>
        <translation>Hängt ab von</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>Suspended</source>
        <translation>Angehalten</translation>
    </message>
    <message>
        <source>Restarts</source>
        <translation>Neustarts</translation>
    </message>
    <message>
        <source>It hasn&apos;t been submitted yet at this moment.</source>
        <translation>Zu diesem Zeitpunkt ist der Job noch nicht eingereicht.</translation>
    </message>
    <message>
        <source>Midplane at A %1, X %2, Y %3, Z %4</source>
        <translation>Midplane bei A %1, X %2, Y %3, Z %4</translation>
    </message>
    <message>
        <source>CPUs in use</source>
        <translation>CPUs belegt</translation>
    </message>
    <message>
        <source>Sockets %1, cores %2, threads %3</source>
        <translation>Sockel %1, Kerne %2, Threads %3</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Gewicht</translation>
    </message>
    <message>
        <source>Set by</source>
        <translation>Gesetzt von</translation>
    </message>
    <message>
        <source>Since</source>
        <translation>Seit</translation>
    </message>
    <message>
        <source>On this node</source>
        <translation>Auf diesem Knoten</translation>
    </message>
    <message>
        <source>The default partition</source>
        <translation>Die Standardpartition</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>%1 running, %2 waiting</source>
        <translation>%1 laufend, %2 wartend</translation>
    </message>
    <message>
        <source>Default time</source>
        <translation>Standardzeit</translation>
    </message>
    <message>
        <source>Smallest job</source>
        <translation>Kleinster Job</translation>
    </message>
    <message>
        <source>Largest job</source>
        <translation>Größter Job</translation>
    </message>
    <message>
        <source>Priority tier</source>
        <translation>Prioritätsstufe</translation>
    </message>
    <message>
        <source>Topology</source>
        <translation>Topologie</translation>
    </message>
    <message>
        <source>For accounts</source>
        <translation>Für Accounts</translation>
    </message>
    <message>
        <source>Not accounts</source>
        <translation>Nicht für Accounts</translation>
    </message>
    <message>
        <source>For groups</source>
        <translation>Für Gruppen</translation>
    </message>
    <message>
        <source>For QOS</source>
        <translation>Für QOS</translation>
    </message>
    <message>
        <source>Not QOS</source>
        <translation>Nicht für QOS</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>Aktiv</translation>
    </message>
    <message>
        <source>Upcoming</source>
        <translation>Bevorstehend</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>Bis</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Accounts</source>
        <translation>Accounts</translation>
    </message>
    <message>
        <source>Flags</source>
        <translation>Flags</translation>
    </message>
    <message>
        <source>Its jobs</source>
        <translation>Ihre Jobs</translation>
    </message>
    <message>
        <source>Frequency</source>
        <translation>Frequenz</translation>
    </message>
    <message>
        <source>full speed</source>
        <translation>voller Takt</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>Energie</translation>
    </message>
    <message>
        <source>%1, modelled</source>
        <translation>%1, modelliert</translation>
    </message>
    <message>
        <source>Its block is booting, until about %1.</source>
        <translation>Sein Block bootet, bis etwa %1.</translation>
    </message>
    <message>
        <source>Its nodes are booting, until about %1. Its time limit runs from then.</source>
        <translation>Seine Knoten booten, bis etwa %1. Das Zeitlimit zählt ab dann.</translation>
    </message>
    <message>
        <source>Modes</source>
        <translation>Modi</translation>
    </message>
    <message>
        <source>Booted</source>
        <translation>Gebootet</translation>
    </message>
    <message>
        <source>Boot wait</source>
        <translation>Bootdauer</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>Verfügbar</translation>
    </message>
    <message>
        <source>Front end %1</source>
        <translation>Frontend %1</translation>
    </message>
    <message>
        <source>No front end is in service, so no job can start.</source>
        <translation>Kein Frontend ist in Betrieb, daher kann kein Job starten.</translation>
    </message>
    <message>
        <source>Running jobs</source>
        <translation>Laufende Jobs</translation>
    </message>
    <message>
        <source>They hold</source>
        <translation>Sie belegen</translation>
    </message>
    <message>
        <source>For users</source>
        <translation>Für Benutzer</translation>
    </message>
    <message>
        <source>Not users</source>
        <translation>Nicht für Benutzer</translation>
    </message>
    <message>
        <source>Not groups</source>
        <translation>Nicht für Gruppen</translation>
    </message>
    <message>
        <source>On this front end</source>
        <translation>Auf diesem Frontend</translation>
    </message>
    <message>
        <source>Temporary disk</source>
        <translation>Temporärer Speicher</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>mindestens %1</translation>
    </message>
    <message>
        <source>The history has no record of it up to this moment. It may have been pruned, or never recorded.</source>
        <translation>Bis zu diesem Zeitpunkt enthält der Verlauf keinen Eintrag zu diesem Job. Vielleicht wurde er daraus entfernt oder nie aufgezeichnet.</translation>
    </message>
    <message>
        <source>Overrun</source>
        <translation>Überzogen</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
    <message>
        <source>%1 per node</source>
        <translation>%1 je Knoten</translation>
    </message>
    <message>
        <source>%1 per task</source>
        <translation>%1 je Task</translation>
    </message>
    <message>
        <source>%1 per socket</source>
        <translation>%1 je Sockel</translation>
    </message>
    <message>
        <source>%1 in all</source>
        <translation>%1 insgesamt</translation>
    </message>
    <message numerus="yes">
        <source>%n CPU(s)</source>
        <translation>
            <numerusform>%n CPU</numerusform>
            <numerusform>%n CPUs</numerusform>
        </translation>
    </message>
    <message>
        <source>Only with its user&apos;s jobs</source>
        <translation>Nur mit Jobs seines Benutzers</translation>
    </message>
    <message>
        <source>Only with jobs of its MCS label</source>
        <translation>Nur mit Jobs seines MCS-Labels</translation>
    </message>
    <message>
        <source>Takes whole blocks</source>
        <translation>Belegt ganze Blöcke</translation>
    </message>
    <message>
        <source>Takes whole nodes</source>
        <translation>Belegt ganze Knoten</translation>
    </message>
    <message>
        <source>consecutive nodes</source>
        <translation>aufeinanderfolgende Knoten</translation>
    </message>
    <message>
        <source>spread over many nodes</source>
        <translation>auf viele Knoten verteilt</translation>
    </message>
    <message numerus="yes">
        <source>segments of %n node(s)</source>
        <translation>
            <numerusform>Segmente aus %n Knoten</numerusform>
            <numerusform>Segmente aus %n Knoten</numerusform>
        </translation>
    </message>
    <message>
        <source>CPUs beside its GPUs</source>
        <translation>CPUs neben seinen GPUs</translation>
    </message>
    <message>
        <source>Asked for</source>
        <translation>Angefordert</translation>
    </message>
    <message>
        <source>Per GPU</source>
        <translation>Je GPU</translation>
    </message>
    <message>
        <source>Preferred</source>
        <translation>Bevorzugt</translation>
    </message>
    <message>
        <source>Sharing</source>
        <translation>Teilen</translation>
    </message>
    <message>
        <source>Placement</source>
        <translation>Platzierung</translation>
    </message>
    <message>
        <source>QOS choices</source>
        <translation>QOS zur Wahl</translation>
    </message>
    <message>
        <source>Deadline</source>
        <translation>Frist</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>signal %1, %2 before its limit</source>
        <translation>Signal %1, %2 vor seinem Zeitlimit</translation>
    </message>
    <message>
        <source>WCKey</source>
        <translation>WCKey</translation>
    </message>
    <message>
        <source>one job per node</source>
        <translation>ein Job pro Knoten</translation>
    </message>
    <message>
        <source>one job per block</source>
        <translation>ein Job pro Block</translation>
    </message>
    <message>
        <source>one user per node</source>
        <translation>ein Benutzer pro Knoten</translation>
    </message>
    <message>
        <source>least loaded first</source>
        <translation>geringste Last zuerst</translation>
    </message>
    <message numerus="yes">
        <source>%n CPU(s) of each node</source>
        <translation>
            <numerusform>%n CPU jedes Knotens</numerusform>
            <numerusform>%n CPUs jedes Knotens</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n CPU(s) of each socket</source>
        <translation>
            <numerusform>%n CPU jedes Sockels</numerusform>
            <numerusform>%n CPUs jedes Sockels</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 per CPU</source>
        <translation>%1 pro CPU</translation>
    </message>
    <message>
        <source>Default memory</source>
        <translation>Standardspeicher</translation>
    </message>
    <message>
        <source>Most memory</source>
        <translation>Max. Speicher</translation>
    </message>
    <message>
        <source>Grace time</source>
        <translation>Schonfrist</translation>
    </message>
    <message>
        <source>Batch step</source>
        <translation>Batch-Step</translation>
    </message>
    <message>
        <source>Submitted with</source>
        <translation>Eingereicht mit</translation>
    </message>
    <message>
        <source>signal %1</source>
        <translation>Signal %1</translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s)</source>
        <translation>
            <numerusform>%Ln Job</numerusform>
            <numerusform>%Ln Jobs</numerusform>
        </translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
    <message>
        <source>Selected</source>
        <translation>Ausgewählt</translation>
    </message>
    <message numerus="yes">
        <source>%Ln node(s)</source>
        <translation>
            <numerusform>%Ln Knoten</numerusform>
            <numerusform>%Ln Knoten</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 in use</source>
        <translation>%1 belegt</translation>
    </message>
    <message>
        <source>GPUs in use</source>
        <translation>GPUs belegt</translation>
    </message>
</context>
<context>
    <name>DiffDialog</name>
    <message>
        <source>The changes</source>
        <translation>Die Änderungen</translation>
    </message>
</context>
<context>
    <name>EditReviewPanel</name>
    <message>
        <source>Restore</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Übernehmen</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>EntityValues</name>
    <message>
        <source>Undo…</source>
        <translation>Rückgängig…</translation>
    </message>
</context>
<context>
    <name>ExperimentDialog</name>
    <message>
        <source>Try a Change</source>
        <translation>Änderung testen</translation>
    </message>
    <message>
        <source>&amp;Setting</source>
        <translation>&amp;Einstellung</translation>
    </message>
    <message>
        <source>&amp;Values</source>
        <translation>&amp;Werte</translation>
    </message>
    <message>
        <source>One, or several with blanks between them</source>
        <translation>Einer oder mehrere, durch Leerzeichen getrennt</translation>
    </message>
    <message>
        <source>&amp;Commands</source>
        <translation>&amp;Befehle</translation>
    </message>
    <message>
        <source>One a line, such as: scontrol create reservation StartTime=now Duration=4:00:00 Nodes=ALL Flags=MAINT,IGNORE_JOBS Users=root</source>
        <translation>Einer je Zeile, etwa: scontrol create reservation StartTime=now Duration=4:00:00 Nodes=ALL Flags=MAINT,IGNORE_JOBS Users=root</translation>
    </message>
    <message>
        <source>Configuration</source>
        <translation>Konfiguration</translation>
    </message>
    <message>
        <source>The cluster&apos;s own, unless you choose a slurm.conf</source>
        <translation>Die des Clusters, sofern Sie keine slurm.conf wählen</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Auswählen…</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>&amp;Laufzeit</translation>
    </message>
    <message>
        <source>The jobs, commands and faults that came &amp;later arrive again</source>
        <translation>&amp;Spätere Jobs, Befehle und Störungen treffen erneut ein</translation>
    </message>
    <message>
        <source>&amp;Keep in</source>
        <translation>&amp;Ablegen in</translation>
    </message>
    <message>
        <source>The equivalent command</source>
        <translation>Der entsprechende Befehl</translation>
    </message>
    <message>
        <source>&amp;Inferred</source>
        <translation>A&amp;bgeleitet</translation>
    </message>
    <message>
        <source>What the history suggests about the site. Clear a fact to leave it out.</source>
        <translation>Was der Verlauf über den Standort nahelegt. Entfernen Sie das Häkchen, um eine Annahme wegzulassen.</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>&amp;Name</translation>
    </message>
    <message>
        <source>To find the experiment again</source>
        <translation>Um das Experiment wiederzufinden</translation>
    </message>
    <message>
        <source>N&amp;otes</source>
        <translation>N&amp;otizen</translation>
    </message>
    <message>
        <source>R&amp;un on</source>
        <translation>A&amp;usführen auf</translation>
    </message>
</context>
<context>
    <name>ExperimentsPage</name>
    <message>
        <source>Experiments</source>
        <translation>Experimente</translation>
    </message>
    <message>
        <source>Open the Run</source>
        <translation>Lauf öffnen</translation>
    </message>
    <message>
        <source>Replay the selected run in this window</source>
        <translation>Den ausgewählten Lauf in diesem Fenster wiedergeben</translation>
    </message>
    <message>
        <source>Compare Files…</source>
        <translation>Dateien vergleichen…</translation>
    </message>
    <message>
        <source>Try a Change…</source>
        <translation>Änderung testen…</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Move the time bar to any moment, and try a change from there: a setting, a policy, a reservation or a fault.
The jobs that came later arrive again, and the results are set beside those without the change.</source>
        <translation>Testen Sie ab einem Zeitpunkt der Zeitleiste eine Änderung: Einstellung, Strategie, Reservierung oder Störung.
Die späteren Jobs treffen erneut ein, und die Ergebnisse werden denen ohne die Änderung gegenübergestellt.</translation>
    </message>
    <message>
        <source>The runs</source>
        <translation>Die Läufe</translation>
    </message>
    <message>
        <source>Who gains and who loses</source>
        <translation>Wer gewinnt und wer verliert</translation>
    </message>
    <message>
        <source>Check the Twin…</source>
        <translation>Zwilling prüfen…</translation>
    </message>
    <message>
        <source>See how well an unchanged fork repeats what really happened</source>
        <translation>Zeigen, wie gut ein unveränderter Zweig den echten Verlauf wiederholt</translation>
    </message>
    <message>
        <source>Find Better Settings…</source>
        <translation>Einstellungen optimieren…</translation>
    </message>
    <message>
        <source>Kept experiments</source>
        <translation>Gespeicherte Experimente</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Exportieren…</translation>
    </message>
    <message>
        <source>Save the comparison as a page for a meeting</source>
        <translation>Den Vergleich als Seite für eine Besprechung speichern</translation>
    </message>
    <message>
        <source>Group the jobs by</source>
        <translation>Jobs gruppieren nach</translation>
    </message>
</context>
<context>
    <name>ExtractDialog</name>
    <message>
        <source>Save a Part</source>
        <translation>Ausschnitt speichern</translation>
    </message>
    <message>
        <source>&amp;With</source>
        <translation>&amp;Zeitraum</translation>
    </message>
    <message>
        <source>&amp;Anonymise people, accounts, jobs and reservations</source>
        <translation>Personen, Accounts, Jobs und Reservierungen &amp;anonymisieren</translation>
    </message>
    <message>
        <source>New file</source>
        <translation>Neue Datei</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Auswählen…</translation>
    </message>
    <message>
        <source>The equivalent command</source>
        <translation>Der entsprechende Befehl</translation>
    </message>
</context>
<context>
    <name>FeatureCells</name>
    <message>
        <source>%1 %2</source>
        <translation>%1 %2</translation>
    </message>
    <message>
        <source>Waiting to reboot %1</source>
        <translation>Neustart ausstehend %1</translation>
    </message>
</context>
<context>
    <name>FeatureGroup</name>
    <message>
        <source>No mode active</source>
        <translation>Kein Modus aktiv</translation>
    </message>
    <message>
        <source>No features</source>
        <translation>Keine Features</translation>
    </message>
</context>
<context>
    <name>FeaturesPage</name>
    <message>
        <source>Features</source>
        <translation>Features</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Keeps the nodes that have all of these words: modes, states, parts of names, or a host list</source>
        <translation>Zeigt die Knoten, auf die alle diese Wörter passen: Modi, Zustände, Namensteile oder eine Hostliste</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Rebooting</source>
        <translation>Im Neustart</translation>
    </message>
    <message>
        <source>Nodes that are booting, or are to once they are idle</source>
        <translation>Knoten, die booten oder booten sollen, sobald sie frei sind</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>Aus</translation>
    </message>
    <message>
        <source>Nodes that are powered down</source>
        <translation>Ausgeschaltete Knoten</translation>
    </message>
    <message>
        <source>Change Modes…</source>
        <translation>Modi ändern…</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>Aktionen</translation>
    </message>
    <message>
        <source>For the selected rows</source>
        <translation>Für die ausgewählten Zeilen</translation>
    </message>
    <message>
        <source>Modes</source>
        <translation>Modi</translation>
    </message>
</context>
<context>
    <name>Figure</name>
    <message>
        <source>Utilisation</source>
        <translation>Auslastung</translation>
    </message>
    <message>
        <source>Jobs waiting</source>
        <translation>Wartende Jobs</translation>
    </message>
    <message>
        <source>Mean wait by CPUs</source>
        <translation>Mittlere Wartezeit nach CPUs</translation>
    </message>
    <message>
        <source>Mean wait by nodes</source>
        <translation>Mittlere Wartezeit nach Knoten</translation>
    </message>
    <message>
        <source>Time used against time requested</source>
        <translation>Genutzte und angeforderte Zeit</translation>
    </message>
    <message numerus="yes">
        <source>%n more</source>
        <translation>
            <numerusform>%n weiterer</numerusform>
            <numerusform>%n weitere</numerusform>
        </translation>
    </message>
    <message>
        <source>none</source>
        <translation>keine</translation>
    </message>
</context>
<context>
    <name>FoldedArray</name>
    <message>
        <source>%1 done</source>
        <translation>%1 beendet</translation>
    </message>
    <message>
        <source>%1 running</source>
        <translation>%1 laufend</translation>
    </message>
    <message>
        <source>%1 waiting: %2</source>
        <translation>%1 wartend: %2</translation>
    </message>
</context>
<context>
    <name>HistoryFigures</name>
    <message>
        <source>Usage by user</source>
        <translation>Nutzung nach Benutzer</translation>
    </message>
    <message>
        <source>Usage by account</source>
        <translation>Nutzung nach Account</translation>
    </message>
    <message>
        <source>%1 jobs used %2, and %3 of the time that they asked for. They waited %4 on average.</source>
        <translation>%1 Jobs nutzten %2 und %3 der angeforderten Zeit. Sie warteten im Mittel %4.</translation>
    </message>
    <message>
        <source>%1 CPU-hours</source>
        <translation>%1 CPU-Stunden</translation>
    </message>
    <message>
        <source>%1 node-hours</source>
        <translation>%1 Knotenstunden</translation>
    </message>
</context>
<context>
    <name>HistoryPage</name>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>Diagramme</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>Ereignisse</translation>
    </message>
    <message>
        <source>What happened to nodes and blocks</source>
        <translation>Was mit Knoten und Blöcken geschah</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>Audit</translation>
    </message>
    <message>
        <source>Who did what</source>
        <translation>Wer was getan hat</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>Änderungen</translation>
    </message>
    <message>
        <source>What differs between the start of the span and the moment on the time bar</source>
        <translation>Was sich zwischen dem Beginn des Zeitraums und dem Zeitpunkt in der Zeitleiste geändert hat</translation>
    </message>
    <message>
        <source>How far back from the moment on the time bar</source>
        <translation>Wie weit zurück vom Zeitpunkt in der Zeitleiste</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Any state</source>
        <translation>Alle Zustände</translation>
    </message>
    <message>
        <source>Finished jobs</source>
        <translation>Beendete Jobs</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>Was geschah</translation>
    </message>
</context>
<context>
    <name>ImpactLabel</name>
    <message>
        <source>nobody</source>
        <translation>niemand</translation>
    </message>
    <message>
        <source>Who gains, by jobs: %1. Who loses: %2.</source>
        <translation>Wer gewinnt, nach Jobs: %1. Wer verliert: %2.</translation>
    </message>
</context>
<context>
    <name>ImportDialog</name>
    <message>
        <source>Import a History</source>
        <translation>Verlauf importieren</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>SWF, CSV, or what sacct -P prints; plain or gzip</source>
        <translation>SWF, CSV oder die Ausgabe von sacct -P; auch mit gzip</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Auswählen…</translation>
    </message>
    <message>
        <source>&amp;Headings</source>
        <translation>&amp;Spaltennamen</translation>
    </message>
    <message>
        <source>Only for a file without a header: JobID,Submit,Start,End</source>
        <translation>Nur für eine Datei ohne Kopfzeile: JobID,Submit,Start,End</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>Zeiten</translation>
    </message>
    <message>
        <source>Zone of times that name none</source>
        <translation>Zeitzone für Zeiten ohne Zonenangabe</translation>
    </message>
    <message>
        <source>Order of dates</source>
        <translation>Reihenfolge im Datum</translation>
    </message>
    <message>
        <source>03/04: as the other dates show</source>
        <translation>03/04: wie in den übrigen Daten</translation>
    </message>
    <message>
        <source>03/04 is 3 April</source>
        <translation>03/04 ist der 3. April</translation>
    </message>
    <message>
        <source>03/04 is March 4</source>
        <translation>03/04 ist der 4. März</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Maschine</translation>
    </message>
    <message>
        <source>Inferred from the jobs, unless you choose a slurm.conf</source>
        <translation>Aus den Jobs abgeleitet, sofern Sie keine slurm.conf wählen</translation>
    </message>
    <message>
        <source>Into</source>
        <translation>Ziel</translation>
    </message>
    <message>
        <source>A new .toroid file, or one with earlier imports</source>
        <translation>Eine neue .toroid-Datei oder eine mit früheren Importen</translation>
    </message>
    <message>
        <source>What the columns mean</source>
        <translation>Was die Spalten bedeuten</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>The equivalent command</source>
        <translation>Der entsprechende Befehl</translation>
    </message>
</context>
<context>
    <name>Inspector</name>
    <message>
        <source>Inspector</source>
        <translation>Inspektor</translation>
    </message>
    <message>
        <source>Share of the time limit used</source>
        <translation>Verbrauchter Anteil des Zeitlimits</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>JobNotice</name>
    <message>
        <source>Job %1 has started</source>
        <translation>Job %1 ist gestartet</translation>
    </message>
    <message>
        <source>%1, on %2</source>
        <translation>%1, auf %2</translation>
    </message>
    <message>
        <source>%1 jobs have started</source>
        <translation>%1 Jobs sind gestartet</translation>
    </message>
    <message>
        <source>Job %1 has ended</source>
        <translation>Job %1 ist beendet</translation>
    </message>
    <message>
        <source>%1: %2, after %3</source>
        <translation>%1: %2, nach %3</translation>
    </message>
    <message>
        <source>%1 jobs have ended</source>
        <translation>%1 Jobs sind beendet</translation>
    </message>
    <message>
        <source>%1; %2 completed</source>
        <translation>%1; %2 fertig</translation>
    </message>
</context>
<context>
    <name>JobPreview</name>
    <message>
        <source>Its first task would start now in partition %1, with %2.</source>
        <translation>Der erste Task würde jetzt in Partition %1 starten, mit %2.</translation>
    </message>
    <message>
        <source>It would start now in partition %1, with %2.</source>
        <translation>Der Job würde jetzt in Partition %1 starten, mit %2.</translation>
    </message>
    <message>
        <source>Its first task would start in %1 (%2) in partition %3, with %4.</source>
        <translation>Der erste Task würde in %1 (%2) in Partition %3 starten, mit %4.</translation>
    </message>
    <message>
        <source>It would start in %1 (%2) in partition %3, with %4.</source>
        <translation>Der Job würde in %1 (%2) in Partition %3 starten, mit %4.</translation>
    </message>
    <message>
        <source>It would run on %1.</source>
        <translation>Er würde auf %1 laufen.</translation>
    </message>
    <message numerus="yes">
        <source>That is a block of %1 midplanes with %n cable(s).</source>
        <translation>
            <numerusform>Das ist ein Block aus %1 Midplanes mit %n Kabel.</numerusform>
            <numerusform>Das ist ein Block aus %1 Midplanes mit %n Kabeln.</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 would reboot into %2.</source>
        <translation>Nötig wäre ein Neustart von %1 in %2.</translation>
    </message>
    <message>
        <source>It would draw %1, at %2.</source>
        <translation>Er würde %1 aufnehmen, bei %2.</translation>
    </message>
    <message>
        <source>It would draw %1.</source>
        <translation>Er würde %1 aufnehmen.</translation>
    </message>
    <message>
        <source>Booting would take %1.</source>
        <translation>Das Booten würde %1 dauern.</translation>
    </message>
    <message>
        <source>It would be accepted, but wait.</source>
        <translation>Der Job würde angenommen, müsste aber warten.</translation>
    </message>
    <message>
        <source>The past can&apos;t be changed, so it is submitted now, at %1.</source>
        <translation>Die Vergangenheit lässt sich nicht ändern; der Job wird daher jetzt eingereicht (%1).</translation>
    </message>
    <message>
        <source>Its folder is %1.</source>
        <translation>Sein Ordner ist %1.</translation>
    </message>
    <message>
        <source>This cluster lets it wait at most %1 for its switches.</source>
        <translation>Dieser Cluster lässt ihn höchstens %1 auf seine Switches warten.</translation>
    </message>
</context>
<context>
    <name>LayoutColouring</name>
    <message>
        <source>empty</source>
        <translation>leer</translation>
    </message>
    <message numerus="yes">
        <source>%n other(s)</source>
        <translation>
            <numerusform>%n anderer</numerusform>
            <numerusform>%n andere</numerusform>
        </translation>
    </message>
    <message>
        <source>no value</source>
        <translation>kein Wert</translation>
    </message>
    <message>
        <source>none</source>
        <translation>keiner</translation>
    </message>
    <message>
        <source>%1 on average</source>
        <translation>im Mittel %1</translation>
    </message>
    <message>
        <source>%1 in all</source>
        <translation>insgesamt %1</translation>
    </message>
    <message>
        <source>%1 W</source>
        <translation>%1 W</translation>
    </message>
</context>
<context>
    <name>LayoutContent</name>
    <message>
        <source>Highest %1: %2</source>
        <translation>Höchster Wert von %1: %2</translation>
    </message>
    <message>
        <source>Most %1: %2</source>
        <translation>Am meisten %1: %2</translation>
    </message>
    <message>
        <source>%1 with %2</source>
        <translation>%1 mit %2</translation>
    </message>
    <message>
        <source>%1 with %2 each</source>
        <translation>%1 mit je %2</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
</context>
<context>
    <name>LayoutTreeView</name>
    <message>
        <source>Entities</source>
        <translation>Entitäten</translation>
    </message>
    <message>
        <source>No entity has that name</source>
        <translation>Keine Entität hat diesen Namen</translation>
    </message>
</context>
<context>
    <name>LayoutsPage</name>
    <message>
        <source>Layouts</source>
        <translation>Layouts</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>Layout</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>Färben nach</translation>
    </message>
    <message>
        <source>Find an entity</source>
        <translation>Entität suchen</translation>
    </message>
    <message>
        <source>The layout</source>
        <translation>Das Layout</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>Baum</translation>
    </message>
    <message>
        <source>Treemap</source>
        <translation>Treemap</translation>
    </message>
    <message>
        <source>By name, type or host list. Enter goes to the next that is found.</source>
        <translation>Nach Name, Typ oder Hostliste. Die Eingabetaste führt zum nächsten Treffer.</translation>
    </message>
</context>
<context>
    <name>LayoutsView</name>
    <message>
        <source>Sums</source>
        <translation>Summen</translation>
    </message>
    <message>
        <source>Means</source>
        <translation>Mittel</translation>
    </message>
    <message>
        <source>What the branches show</source>
        <translation>Was die Äste zeigen</translation>
    </message>
    <message>
        <source>Unfold All</source>
        <translation>Alle aufklappen</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Verkleinern</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Vergrößern</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>Einpassen</translation>
    </message>
</context>
<context>
    <name>MachinePage</name>
    <message>
        <source>Machine</source>
        <translation>Maschine</translation>
    </message>
    <message>
        <source>Topology</source>
        <translation>Topologie</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>Färben nach</translation>
    </message>
    <message>
        <source>3D</source>
        <translation>3D</translation>
    </message>
    <message>
        <source>2D</source>
        <translation>2D</translation>
    </message>
    <message>
        <source>Explode</source>
        <translation>Auffächern</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Verkleinern</translation>
    </message>
    <message>
        <source>Zoom out. Ctrl and the wheel do it too.</source>
        <translation>Verkleinern. Geht auch mit Strg und dem Mausrad.</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Vergrößern</translation>
    </message>
    <message>
        <source>Zoom in. Ctrl and the wheel do it too.</source>
        <translation>Vergrößern. Geht auch mit Strg und dem Mausrad.</translation>
    </message>
    <message>
        <source>Reset view</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message>
        <source>The torus</source>
        <translation>Der Torus</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>Schnitt</translation>
    </message>
    <message>
        <source>Show one slice of the torus. In the picture, S chooses the dimension, and Page Up and Page Down move the slice.</source>
        <translation>Einen Schnitt durch den Torus zeigen. Im Bild wählt S die Dimension; Bild auf und Bild ab verschieben den Schnitt.</translation>
    </message>
    <message>
        <source>Isolate</source>
        <translation>Isolieren</translation>
    </message>
    <message>
        <source>Hide all but the selection and what is in its way. In the picture, I does it too.</source>
        <translation>Alles außer der Auswahl und ihren Hindernissen ausblenden. Im Bild geht das auch mit I.</translation>
    </message>
    <message>
        <source>Draw Box</source>
        <translation>Quader</translation>
    </message>
    <message>
        <source>Drag a box to reserve it or make a block of it. Dragging with Ctrl does it too.</source>
        <translation>Einen Quader aufziehen, um ihn zu reservieren oder einen Block daraus zu machen. Das geht auch durch Ziehen mit Strg.</translation>
    </message>
    <message>
        <source>Spread the midplanes out to see inside, or pack them together</source>
        <translation>Die Midplanes auseinanderziehen, um hineinzusehen, oder zusammenschieben</translation>
    </message>
</context>
<context>
    <name>MachineView</name>
    <message>
        <source>The torus</source>
        <translation>Der Torus</translation>
    </message>
    <message>
        <source>One job or block</source>
        <translation>Ein Job oder Block</translation>
    </message>
    <message>
        <source>Wraps around</source>
        <translation>Wrap-around</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Act as</source>
        <translation>Als</translation>
    </message>
    <message>
        <source>Whom commands and forms act as. Other users may change only their own jobs.</source>
        <translation>In wessen Namen Befehle und Formulare handeln. Andere Benutzer dürfen nur ihre eigenen Jobs ändern.</translation>
    </message>
    <message>
        <source>Submit job</source>
        <translation>Job einreichen</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Ausblenden</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>Seiten</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>Open an E&amp;xample</source>
        <translation>Beis&amp;piel öffnen</translation>
    </message>
    <message>
        <source>Open Rece&amp;nt</source>
        <translation>&amp;Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>&amp;Cluster</source>
        <translation>&amp;Cluster</translation>
    </message>
    <message>
        <source>&amp;Selection</source>
        <translation>&amp;Auswahl</translation>
    </message>
    <message>
        <source>&amp;Time</source>
        <translation>&amp;Zeit</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>A&amp;nsicht</translation>
    </message>
    <message>
        <source>T&amp;heme</source>
        <translation>&amp;Farbschema</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>A .toroid file, with its whole history</source>
        <translation>Eine .toroid-Datei mit ihrem ganzen Verlauf</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>Ö&amp;ffnen…</translation>
    </message>
    <message>
        <source>Ctrl+O</source>
        <translation>Ctrl+O</translation>
    </message>
    <message>
        <source>Try a slurm.conf without touching any machine</source>
        <translation>Eine slurm.conf testen, ohne eine Maschine anzurühren</translation>
    </message>
    <message>
        <source>&amp;Emulate a Configuration…</source>
        <translation>Konfiguration &amp;emulieren…</translation>
    </message>
    <message>
        <source>Ctrl+E</source>
        <translation>Ctrl+E</translation>
    </message>
    <message>
        <source>Administer a real cluster, here or over ssh</source>
        <translation>Einen echten Cluster verwalten, hier oder über ssh</translation>
    </message>
    <message>
        <source>&amp;Connect to Slurm…</source>
        <translation>Mit Slurm &amp;verbinden…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+O</source>
        <translation>Ctrl+Shift+O</translation>
    </message>
    <message>
        <source>&amp;Poll Now</source>
        <translation>Jetzt &amp;abfragen</translation>
    </message>
    <message>
        <source>F5</source>
        <translation>F5</translation>
    </message>
    <message>
        <source>&amp;Notify Me of My Jobs</source>
        <translation>Über &amp;meine Jobs benachrichtigen</translation>
    </message>
    <message>
        <source>A queue for real work, with nothing to set up</source>
        <translation>Eine Warteschlange für echte Arbeit, ohne Einrichtung</translation>
    </message>
    <message>
        <source>&amp;Run Jobs on This Computer</source>
        <translation>&amp;Jobs auf diesem Rechner ausführen</translation>
    </message>
    <message>
        <source>Replay a dump of sacct, a CSV file or an SWF trace</source>
        <translation>sacct-Ausgabe, CSV-Datei oder SWF-Trace wiedergeben</translation>
    </message>
    <message>
        <source>&amp;Import a History…</source>
        <translation>Verlauf &amp;importieren…</translation>
    </message>
    <message>
        <source>Ctrl+I</source>
        <translation>Ctrl+I</translation>
    </message>
    <message>
        <source>Save a &amp;Part…</source>
        <translation>&amp;Ausschnitt speichern…</translation>
    </message>
    <message>
        <source>&amp;Forget the History Before This Moment…</source>
        <translation>Verlauf vor diesem Zeitpunkt &amp;löschen…</translation>
    </message>
    <message>
        <source>&amp;Try a Change from Here…</source>
        <translation>Änderung ab hier &amp;testen…</translation>
    </message>
    <message>
        <source>Ctrl+Y</source>
        <translation>Ctrl+Y</translation>
    </message>
    <message>
        <source>Schedule a recorded workload under another policy</source>
        <translation>Aufgezeichnete Jobs mit anderer Strategie einplanen</translation>
    </message>
    <message>
        <source>Simulate a &amp;Trace…</source>
        <translation>&amp;Trace simulieren…</translation>
    </message>
    <message>
        <source>Ctrl+T</source>
        <translation>Ctrl+T</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>Speichern &amp;unter…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+S</source>
        <translation>Ctrl+Shift+S</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Beenden</translation>
    </message>
    <message>
        <source>Ctrl+Q</source>
        <translation>Ctrl+Q</translation>
    </message>
    <message>
        <source>&amp;Submit Job…</source>
        <translation>&amp;Job einreichen…</translation>
    </message>
    <message>
        <source>Ctrl+N</source>
        <translation>Ctrl+N</translation>
    </message>
    <message>
        <source>&amp;Reread Configuration</source>
        <translation>&amp;Konfiguration neu einlesen</translation>
    </message>
    <message>
        <source>&amp;Play or Pause</source>
        <translation>&amp;Wiedergabe oder Pause</translation>
    </message>
    <message>
        <source>Ctrl+Space</source>
        <translation>Ctrl+Space</translation>
    </message>
    <message>
        <source>Go to &amp;Now</source>
        <translation>Zur &amp;Gegenwart</translation>
    </message>
    <message>
        <source>Ctrl+Shift+N</source>
        <translation>Ctrl+Shift+N</translation>
    </message>
    <message>
        <source>&amp;Inspector</source>
        <translation>&amp;Inspektor</translation>
    </message>
    <message>
        <source>F9</source>
        <translation>F9</translation>
    </message>
    <message>
        <source>&amp;Console</source>
        <translation>&amp;Konsole</translation>
    </message>
    <message>
        <source>F8</source>
        <translation>F8</translation>
    </message>
    <message>
        <source>&amp;Type a Command</source>
        <translation>Befehl &amp;eingeben</translation>
    </message>
    <message>
        <source>Ctrl+L</source>
        <translation>Ctrl+L</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>&amp;Suchen</translation>
    </message>
    <message>
        <source>Ctrl+F</source>
        <translation>Ctrl+F</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>&amp;Hell</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>&amp;Dunkel</translation>
    </message>
    <message>
        <source>Command &amp;Palette…</source>
        <translation>Befehls&amp;palette…</translation>
    </message>
    <message>
        <source>Ctrl+Shift+P</source>
        <translation>Ctrl+Shift+P</translation>
    </message>
    <message>
        <source>&amp;Keyboard Shortcuts</source>
        <translation>&amp;Tastenkürzel</translation>
    </message>
    <message>
        <source>F1</source>
        <translation>F1</translation>
    </message>
    <message>
        <source>Ne&amp;xt Page</source>
        <translation>&amp;Nächste Seite</translation>
    </message>
    <message>
        <source>Ctrl+PgDown</source>
        <translation>Ctrl+PgDown</translation>
    </message>
    <message>
        <source>Pre&amp;vious Page</source>
        <translation>&amp;Vorherige Seite</translation>
    </message>
    <message>
        <source>Ctrl+PgUp</source>
        <translation>Ctrl+PgUp</translation>
    </message>
    <message>
        <source>Next &amp;Area</source>
        <translation>Nächster &amp;Bereich</translation>
    </message>
    <message>
        <source>F6</source>
        <translation>F6</translation>
    </message>
    <message>
        <source>Previous A&amp;rea</source>
        <translation>Vorheriger Be&amp;reich</translation>
    </message>
    <message>
        <source>Shift+F6</source>
        <translation>Shift+F6</translation>
    </message>
    <message>
        <source>&amp;About Toroid</source>
        <translation>Ü&amp;ber Toroid</translation>
    </message>
    <message>
        <source>Set nodes aside, for some users or for a maintenance</source>
        <translation>Knoten für bestimmte Benutzer oder eine Wartung freihalten</translation>
    </message>
    <message>
        <source>&amp;New Reservation…</source>
        <translation>&amp;Neue Reservierung…</translation>
    </message>
    <message>
        <source>What if: fork the history here, and compare the runs</source>
        <translation>Was wäre, wenn: hier einen Zweig anlegen und die Läufe vergleichen</translation>
    </message>
    <message>
        <source>This is an emulated example. To see your own Slurm cluster, you need only ssh to its login node.</source>
        <translation>Dies ist ein emuliertes Beispiel. Um Ihren eigenen Slurm-Cluster zu sehen, brauchen Sie nur ssh-Zugang zu seinem Login-Knoten.</translation>
    </message>
    <message>
        <source>Connect to Your Cluster…</source>
        <translation>Mit Ihrem Cluster verbinden…</translation>
    </message>
    <message>
        <source>Other Ways to Start</source>
        <translation>Andere Einstiege</translation>
    </message>
    <message>
        <source>Close This Cluster</source>
        <translation>Diesen Cluster schließen</translation>
    </message>
    <message>
        <source>Ctrl+W</source>
        <translation>Ctrl+W</translation>
    </message>
</context>
<context>
    <name>MaintenanceDialog</name>
    <message>
        <source>Maintenance</source>
        <translation>Wartung</translation>
    </message>
    <message>
        <source>&amp;Reason</source>
        <translation>&amp;Grund</translation>
    </message>
    <message>
        <source>maintenance</source>
        <translation>Wartung</translation>
    </message>
    <message>
        <source>The nodes</source>
        <translation>Die Knoten</translation>
    </message>
    <message>
        <source>&amp;Drain All…</source>
        <translation>Alle auf &amp;Drain setzen…</translation>
    </message>
    <message>
        <source>Nodes in a batch</source>
        <translation>Knoten je Staffel</translation>
    </message>
    <message>
        <source> at a time</source>
        <translation> gleichzeitig</translation>
    </message>
    <message>
        <source>Re&amp;sume…</source>
        <translation>&amp;Wieder aufnehmen…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>ModeBalanceRow</name>
    <message>
        <source>short</source>
        <translation>knapp</translation>
    </message>
</context>
<context>
    <name>ModeBalances</name>
    <message>
        <source>Modes now</source>
        <translation>Modi jetzt</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>Wanted</source>
        <translation>Bedarf</translation>
    </message>
    <message>
        <source>Nodes and waiting jobs by mode</source>
        <translation>Knoten und wartende Jobs nach Modus</translation>
    </message>
</context>
<context>
    <name>ModeGrid</name>
    <message>
        <source>HBM in use</source>
        <translation>HBM belegt</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Nodes and their modes</source>
        <translation>Knoten und ihre Modi</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>Aktiv</translation>
    </message>
    <message>
        <source>Available</source>
        <translation>Verfügbar</translation>
    </message>
    <message>
        <source>Booting into it</source>
        <translation>Wird gebootet</translation>
    </message>
    <message>
        <source>Requested</source>
        <translation>Angefordert</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>No node fits. Choose All, clear the filter, or click the chosen mode again.</source>
        <translation>Kein Knoten passt. Wählen Sie „Alle“, leeren Sie den Filter oder klicken Sie erneut auf den gewählten Modus.</translation>
    </message>
    <message>
        <source>On some</source>
        <translation>Auf einigen</translation>
    </message>
</context>
<context>
    <name>ModeGridColumns</name>
    <message>
        <source>HBM in use</source>
        <translation>HBM belegt</translation>
    </message>
</context>
<context>
    <name>ModeHistoryCard</name>
    <message>
        <source>Modes over time</source>
        <translation>Modi im Zeitverlauf</translation>
    </message>
    <message>
        <source>The modes over time appear here once the clock has run</source>
        <translation>Der Verlauf der Modi erscheint, sobald die Uhr gelaufen ist</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>Tag</translation>
    </message>
    <message>
        <source>Week</source>
        <translation>Woche</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Gesamt</translation>
    </message>
    <message>
        <source>Time range</source>
        <translation>Zeitraum</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>lost to boots</source>
        <translation>im Neustart</translation>
    </message>
    <message>
        <source>Wanted by jobs</source>
        <translation>Bedarf</translation>
    </message>
    <message>
        <source>all nodes</source>
        <translation>alle Knoten</translation>
    </message>
</context>
<context>
    <name>NetworkPage</name>
    <message>
        <source>Network</source>
        <translation>Netzwerk</translation>
    </message>
    <message>
        <source>Colours tell jobs apart, and hatching marks a suspended one. A dot marks a node on which a step waits.</source>
        <translation>Farben unterscheiden Jobs, angehaltene sind schraffiert. Ein Punkt markiert einen Knoten, auf dem ein Step wartet.</translation>
    </message>
    <message>
        <source>Steps that use the switch</source>
        <translation>Steps, die den Switch nutzen</translation>
    </message>
    <message>
        <source>No step uses the switch. Try this in the console: srun -n 8 --network=us sleep 600</source>
        <translation>Kein Step nutzt den Switch. Versuchen Sie in der Konsole: srun -n 8 --network=us sleep 600</translation>
    </message>
    <message>
        <source>Windows held: %1 · Steps waiting: %2</source>
        <translation>Belegte Fenster: %1 · Wartende Steps: %2</translation>
    </message>
</context>
<context>
    <name>NetworkStepsModel</name>
    <message>
        <source>Step</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>For</source>
        <translation>Seit</translation>
    </message>
    <message>
        <source>Network</source>
        <translation>Netzwerk</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>Lacks or holds</source>
        <translation>Braucht oder belegt</translation>
    </message>
    <message>
        <source>Windows: %1</source>
        <translation>Fenster: %1</translation>
    </message>
    <message>
        <source>IP takes no windows</source>
        <translation>IP belegt keine Fenster</translation>
    </message>
</context>
<context>
    <name>NodeCondition</name>
    <message>
        <source>Booting</source>
        <translation>Bootet</translation>
    </message>
    <message>
        <source>Powered down</source>
        <translation>Ausgeschaltet</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>noch %1</translation>
    </message>
    <message>
        <source>Reboot requested</source>
        <translation>Neustart angefordert</translation>
    </message>
    <message>
        <source>It is booting, with %1 left.</source>
        <translation>Der Knoten bootet, noch %1.</translation>
    </message>
    <message>
        <source>It is booting into %1, with %2 left.</source>
        <translation>Der Knoten bootet in %1, noch %2.</translation>
    </message>
    <message>
        <source>It will reboot once it is idle.</source>
        <translation>Der Knoten startet neu, sobald er frei ist.</translation>
    </message>
    <message>
        <source>It will reboot into %1 once it is idle.</source>
        <translation>Der Knoten startet in %1 neu, sobald er frei ist.</translation>
    </message>
    <message>
        <source>It takes no new jobs until then.</source>
        <translation>Bis dahin nimmt er keine neuen Jobs an.</translation>
    </message>
    <message>
        <source>Reason: %1</source>
        <translation>Grund: %1</translation>
    </message>
    <message>
        <source>It is off to save power, and has to boot before it runs a job.</source>
        <translation>Der Knoten ist zum Energiesparen ausgeschaltet und muss booten, bevor er einen Job ausführt.</translation>
    </message>
</context>
<context>
    <name>OverviewPage</name>
    <message>
        <source>Overview</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>Tag</translation>
    </message>
    <message>
        <source>Week</source>
        <translation>Woche</translation>
    </message>
    <message>
        <source>Month</source>
        <translation>Monat</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Gesamt</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>Belegt</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Laufend</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Außer Betrieb</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>Auslastung</translation>
    </message>
    <message>
        <source>Jobs waiting</source>
        <translation>Wartende Jobs</translation>
    </message>
    <message>
        <source>Needs attention</source>
        <translation>Handlungsbedarf</translation>
    </message>
    <message>
        <source>How far back to look</source>
        <translation>Wie weit der Rückblick reicht</translation>
    </message>
    <message>
        <source>What needs attention</source>
        <translation>Wo Handlungsbedarf besteht</translation>
    </message>
    <message>
        <source>Resources in use</source>
        <translation>Belegte Ressourcen</translation>
    </message>
</context>
<context>
    <name>PathField</name>
    <message>
        <source>Toroid files (*.toroid)</source>
        <translation>Toroid-Dateien (*.toroid)</translation>
    </message>
</context>
<context>
    <name>PowerPanel</name>
    <message>
        <source>Power</source>
        <translation>Leistung</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>Tag</translation>
    </message>
    <message>
        <source>Week</source>
        <translation>Woche</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Gesamt</translation>
    </message>
    <message>
        <source>Set Cap…</source>
        <translation>Grenze setzen…</translation>
    </message>
    <message>
        <source>Power against the cap, over time</source>
        <translation>Leistung und Leistungsgrenze über die Zeit</translation>
    </message>
    <message>
        <source>Chart</source>
        <translation>Diagramm</translation>
    </message>
</context>
<context>
    <name>Refusal</name>
    <message>
        <source>there is no example &apos;%1&apos;; choose from: %2</source>
        <translation>Es gibt kein Beispiel „%1“; zur Wahl stehen: %2</translation>
    </message>
    <message>
        <source>cannot write %1: %2</source>
        <translation>%1 kann nicht geschrieben werden: %2</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no plain file name; give one such as gres.conf or layouts.d/power.conf</source>
        <translation>„%1“ ist kein einfacher Dateiname; geben Sie einen wie gres.conf oder layouts.d/power.conf an</translation>
    </message>
    <message>
        <source>%1: this is no ordinary file, so it is left alone</source>
        <translation>%1: Dies ist keine gewöhnliche Datei und bleibt daher unberührt</translation>
    </message>
    <message>
        <source>%1: its folder isn&apos;t on this computer; save a copy instead</source>
        <translation>%1: Der Ordner liegt nicht auf diesem Rechner; speichern Sie stattdessen eine Kopie</translation>
    </message>
    <message>
        <source>%1: two of the files would be written here</source>
        <translation>%1: Zwei der Dateien würden hierher geschrieben</translation>
    </message>
    <message>
        <source>%1 has changed on disk meanwhile; nothing was written, so save again to see how</source>
        <translation>%1 wurde inzwischen auf dem Datenträger geändert; nichts wurde geschrieben. Speichern Sie erneut, um die Unterschiede zu sehen</translation>
    </message>
    <message>
        <source>the connection has been closed, so nothing is sent</source>
        <translation>Die Verbindung wurde geschlossen, daher wird nichts gesendet</translation>
    </message>
    <message>
        <source>the history has no earlier fault</source>
        <translation>Der Verlauf enthält keine frühere Störung</translation>
    </message>
    <message>
        <source>the history has no later fault</source>
        <translation>Der Verlauf enthält keine spätere Störung</translation>
    </message>
    <message>
        <source>%1: its jobs are being run or recorded, so it can&apos;t be replaced</source>
        <translation>%1: Die Jobs darin werden gerade ausgeführt oder aufgezeichnet, daher lässt sich die Datei nicht ersetzen</translation>
    </message>
</context>
<context>
    <name>ReportWording</name>
    <message>
        <source>Usage of %1</source>
        <translation>Nutzung von %1</translation>
    </message>
    <message>
        <source>Hours are what jobs held within the period. Waits are those of the jobs that started in it. A job has failed if it ended with an error, or ran out of time or memory, or lost a node. The last columns say how much of what they had asked for the ended jobs really used, where that was measured.</source>
        <translation>Die Stunden geben an, was Jobs im Zeitraum belegt haben. Die Wartezeiten sind die der Jobs, die darin gestartet sind. Ein Job gilt als fehlgeschlagen, wenn er mit einem Fehler endete, ihm Zeit oder Speicher ausging oder er einen Knoten verlor. Die letzten Spalten zeigen, wie viel des Angeforderten die beendeten Jobs wirklich genutzt haben, soweit das gemessen wurde.</translation>
    </message>
    <message>
        <source>This cluster is emulated.</source>
        <translation>Dieser Cluster ist emuliert.</translation>
    </message>
    <message>
        <source>d MMM yyyy HH:mm</source>
        <translation>d. MMM yyyy HH:mm</translation>
    </message>
    <message>
        <source>From %1 to %2.</source>
        <translation>Von %1 bis %2.</translation>
    </message>
    <message>
        <source>Changes are against the period before, from %1.</source>
        <translation>Änderungen beziehen sich auf den Zeitraum davor, ab %1.</translation>
    </message>
    <message>
        <source>The history begins only on %1.</source>
        <translation>Der Verlauf beginnt erst am %1.</translation>
    </message>
    <message>
        <source>In use on average: %1.</source>
        <translation>Im Mittel belegt: %1.</translation>
    </message>
    <message>
        <source>new</source>
        <translation>neu</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>CPU-hours</source>
        <translation>CPU-Stunden</translation>
    </message>
    <message>
        <source>GPU-hours</source>
        <translation>GPU-Stunden</translation>
    </message>
    <message>
        <source>Mean wait</source>
        <translation>Ø Wartezeit</translation>
    </message>
    <message>
        <source>Failed jobs</source>
        <translation>Fehlgeschlagene Jobs</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>GPU type</source>
        <translation>GPU-Typ</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Änderung</translation>
    </message>
    <message>
        <source>95% within</source>
        <translation>95 % unter</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschl.</translation>
    </message>
    <message>
        <source>CPUs used</source>
        <translation>CPUs genutzt</translation>
    </message>
    <message>
        <source>Memory used</source>
        <translation>Speicher genutzt</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>(ohne)</translation>
    </message>
    <message>
        <source>%1, was %2</source>
        <translation>%1, zuvor %2</translation>
    </message>
    <message>
        <source>Time used</source>
        <translation>Zeit genutzt</translation>
    </message>
    <message>
        <source>Only jobs with GPUs are counted.</source>
        <translation>Nur Jobs mit GPUs werden gezählt.</translation>
    </message>
</context>
<context>
    <name>ReportsPage</name>
    <message>
        <source>Reports</source>
        <translation>Berichte</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>GPU type</source>
        <translation>GPU-Typ</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>Zeitraum</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>Erster Tag</translation>
    </message>
    <message>
        <source>Last day</source>
        <translation>Letzter Tag</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportieren</translation>
    </message>
    <message>
        <source>Usage</source>
        <translation>Nutzung</translation>
    </message>
    <message>
        <source>No such job ran in this period.
Choose a longer one, or move the time bar.</source>
        <translation>In diesem Zeitraum lief kein solcher Job.
Wählen Sie einen längeren oder bewegen Sie die Zeitleiste.</translation>
    </message>
</context>
<context>
    <name>ReservationDialog</name>
    <message>
        <source>&amp;Name</source>
        <translation>&amp;Name</translation>
    </message>
    <message>
        <source>Made up if left empty</source>
        <translation>Wird erzeugt, wenn leer</translation>
    </message>
    <message>
        <source>&amp;Start</source>
        <translation>&amp;Start</translation>
    </message>
    <message>
        <source>now, now+2hours, 16:00 or 2030-01-31T08:00</source>
        <translation>now, now+2hours, 16:00 oder 2030-01-31T08:00</translation>
    </message>
    <message>
        <source>&amp;Duration</source>
        <translation>&amp;Dauer</translation>
    </message>
    <message>
        <source>Minutes, H:M:S or D-H:M:S</source>
        <translation>Minuten, H:M:S oder T-H:M:S</translation>
    </message>
    <message>
        <source>&amp;Repeat</source>
        <translation>Wieder&amp;holung</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>Nie</translation>
    </message>
    <message>
        <source>Daily</source>
        <translation>Täglich</translation>
    </message>
    <message>
        <source>Weekly</source>
        <translation>Wöchentlich</translation>
    </message>
    <message>
        <source>N&amp;odes</source>
        <translation>Kn&amp;oten</translation>
    </message>
    <message>
        <source>List</source>
        <translation>Liste</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>Anzahl</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>A host list such as n[01-08], or ALL</source>
        <translation>Eine Hostliste wie n[01-08] oder ALL</translation>
    </message>
    <message>
        <source>Number of nodes</source>
        <translation>Anzahl der Knoten</translation>
    </message>
    <message>
        <source>Chosen from those that are free at that time</source>
        <translation>Aus den zu dieser Zeit freien gewählt</translation>
    </message>
    <message>
        <source>Its jobs may run on any</source>
        <translation>Ihre Jobs dürfen überall laufen</translation>
    </message>
    <message>
        <source>From &amp;partition</source>
        <translation>Aus &amp;Partition</translation>
    </message>
    <message>
        <source>&amp;Watts</source>
        <translation>&amp;Watt</translation>
    </message>
    <message>
        <source>None, or such as 900 or 40k</source>
        <translation>Keine, oder etwa 900 oder 40k</translation>
    </message>
    <message>
        <source>Kept from other jobs, under the power cap</source>
        <translation>Wird anderen Jobs unter der Leistungsgrenze vorenthalten</translation>
    </message>
    <message>
        <source>&amp;Users</source>
        <translation>&amp;Benutzer</translation>
    </message>
    <message>
        <source>Comma-separated. -name admits everyone else.</source>
        <translation>Durch Kommas getrennt. -name lässt alle anderen zu.</translation>
    </message>
    <message>
        <source>&amp;Accounts</source>
        <translation>&amp;Accounts</translation>
    </message>
    <message>
        <source>Comma-separated. With users too, a job must match both.</source>
        <translation>Durch Kommas getrennt. Sind auch Benutzer genannt, muss ein Job zu beidem passen.</translation>
    </message>
    <message>
        <source>&amp;Maintenance</source>
        <translation>Wa&amp;rtung</translation>
    </message>
    <message>
        <source>MAINT: may overlap other reservations, and keeps their jobs out too</source>
        <translation>MAINT: darf andere Reservierungen überlappen und hält auch deren Jobs fern</translation>
    </message>
    <message>
        <source>May o&amp;verlap</source>
        <translation>Darf über&amp;lappen</translation>
    </message>
    <message>
        <source>OVERLAP: may take nodes that another reservation has</source>
        <translation>OVERLAP: darf Knoten einer anderen Reservierung belegen</translation>
    </message>
    <message>
        <source>&amp;Ignore running jobs</source>
        <translation>Laufende Jobs &amp;ignorieren</translation>
    </message>
    <message>
        <source>IGNORE_JOBS: running jobs are no obstacle, and go on running</source>
        <translation>IGNORE_JOBS: Laufende Jobs sind kein Hindernis und laufen weiter</translation>
    </message>
    <message>
        <source>The equivalent Slurm command</source>
        <translation>Der entsprechende Slurm-Befehl</translation>
    </message>
    <message>
        <source>On weekdays</source>
        <translation>Werktags</translation>
    </message>
    <message>
        <source>At weekends</source>
        <translation>Am Wochenende</translation>
    </message>
    <message>
        <source>Hourly</source>
        <translation>Stündlich</translation>
    </message>
    <message>
        <source>Reserves only cores, GRES, licences or watts</source>
        <translation>Reserviert nur Kerne, GRES, Lizenzen oder Watt</translation>
    </message>
    <message>
        <source>Show more op&amp;tions</source>
        <translation>Weitere Op&amp;tionen zeigen</translation>
    </message>
    <message>
        <source>Cores, GRES, licences, features, groups and further flags</source>
        <translation>Kerne, GRES, Lizenzen, Features, Gruppen und weitere Flags</translation>
    </message>
</context>
<context>
    <name>ReservationOptions</name>
    <message>
        <source>&amp;Cores</source>
        <translation>&amp;Kerne</translation>
    </message>
    <message>
        <source>Whole nodes</source>
        <translation>Ganze Knoten</translation>
    </message>
    <message>
        <source>Reserves only this many cores, and leaves the rest of the nodes to other jobs</source>
        <translation>Reserviert nur so viele Kerne und lässt den Rest der Knoten anderen Jobs</translation>
    </message>
    <message>
        <source>&amp;GRES</source>
        <translation>&amp;GRES</translation>
    </message>
    <message>
        <source>Such as gpu:2</source>
        <translation>Etwa gpu:2</translation>
    </message>
    <message>
        <source>Comma-separated. Each node also gives at least one core.</source>
        <translation>Durch Kommas getrennt. Jeder Knoten gibt auch mindestens einen Kern ab.</translation>
    </message>
    <message>
        <source>&amp;Licences</source>
        <translation>&amp;Lizenzen</translation>
    </message>
    <message>
        <source>Such as matlab:2</source>
        <translation>Etwa matlab:2</translation>
    </message>
    <message>
        <source>Its jobs may also use licences that nobody has reserved</source>
        <translation>Ihre Jobs dürfen auch Lizenzen nutzen, die niemand reserviert hat</translation>
    </message>
    <message>
        <source>&amp;Features</source>
        <translation>&amp;Features</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>Beliebig</translation>
    </message>
    <message>
        <source>Only nodes with these features are reserved, as in a&amp;b or a|b</source>
        <translation>Nur Knoten mit diesen Features werden reserviert, etwa a&amp;b oder a|b</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>Gruppen</translation>
    </message>
    <message>
        <source>Comma-separated. Give either users or groups.</source>
        <translation>Durch Kommas getrennt. Entweder Benutzer oder Gruppen angeben.</translation>
    </message>
    <message>
        <source>&amp;QOS</source>
        <translation>&amp;QOS</translation>
    </message>
    <message>
        <source>Only jobs with one of these QOS may use it</source>
        <translation>Nur Jobs mit einer dieser QOS dürfen sie nutzen</translation>
    </message>
    <message>
        <source>Partitions</source>
        <translation>Partitionen</translation>
    </message>
    <message>
        <source>Only jobs in one of these partitions may use it</source>
        <translation>Nur Jobs in einer dieser Partitionen dürfen sie nutzen</translation>
    </message>
    <message>
        <source>End if idle</source>
        <translation>Ende bei Leerlauf</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>Nie</translation>
    </message>
    <message>
        <source>PURGE_COMP: it ends after this many minutes without jobs</source>
        <translation>PURGE_COMP: Sie endet nach so vielen Minuten ohne Jobs</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>Ersetzen</translation>
    </message>
    <message>
        <source>Only nodes that were chosen by count are replaced</source>
        <translation>Nur Knoten, die nach Anzahl gewählt wurden, werden ersetzt</translation>
    </message>
    <message>
        <source>Nodes that go out of service</source>
        <translation>Knoten, die außer Betrieb gehen</translation>
    </message>
    <message>
        <source>Also nodes that jobs get</source>
        <translation>Auch Knoten, die Jobs erhalten</translation>
    </message>
    <message>
        <source>No nodes</source>
        <translation>Keine Knoten</translation>
    </message>
    <message>
        <source>Cores and GRES per node</source>
        <translation>Kerne und GRES je Knoten</translation>
    </message>
    <message>
        <source>TRESPerNode: the amounts count for each node, and not in all</source>
        <translation>TRESPerNode: Die Mengen gelten für jeden Knoten, nicht insgesamt</translation>
    </message>
    <message>
        <source>Follow the partition</source>
        <translation>Der Partition folgen</translation>
    </message>
    <message>
        <source>PART_NODES: holds all nodes of the partition, also after that changes</source>
        <translation>PART_NODES: Hält alle Knoten der Partition, auch wenn diese sich ändert</translation>
    </message>
    <message>
        <source>Draw in jobs</source>
        <translation>Jobs anziehen</translation>
    </message>
    <message>
        <source>MAGNETIC: jobs that it admits run in it without naming it</source>
        <translation>MAGNETIC: Zugelassene Jobs laufen darin, ohne sie zu nennen</translation>
    </message>
    <message>
        <source>Flexible</source>
        <translation>Flexibel</translation>
    </message>
    <message>
        <source>FLEX: its jobs may also run outside its nodes and its time</source>
        <translation>FLEX: Ihre Jobs dürfen auch außerhalb ihrer Knoten und ihrer Zeit laufen</translation>
    </message>
    <message>
        <source>Jobs may use any nodes</source>
        <translation>Jobs dürfen alle Knoten nutzen</translation>
    </message>
    <message>
        <source>ANY_NODES: its jobs may run on nodes that it doesn&apos;t hold</source>
        <translation>ANY_NODES: Ihre Jobs dürfen auf Knoten laufen, die sie nicht hält</translation>
    </message>
    <message>
        <source>Hold no jobs afterwards</source>
        <translation>Danach keine Jobs zurückhalten</translation>
    </message>
    <message>
        <source>NO_HOLD_JOBS_AFTER: jobs that still wait at its end may run elsewhere</source>
        <translation>NO_HOLD_JOBS_AFTER: Jobs, die am Ende noch warten, dürfen woanders laufen</translation>
    </message>
    <message>
        <source>Its users may remove it</source>
        <translation>Ihre Benutzer dürfen sie entfernen</translation>
    </message>
    <message>
        <source>USER_DELETE: removing it needs no administrator</source>
        <translation>USER_DELETE: Zum Entfernen ist kein Administrator nötig</translation>
    </message>
</context>
<context>
    <name>ResultWording</name>
    <message numerus="yes">
        <source>Unchanged, its mean wait is %1 below the real one: %2 against %3, for %Ln job(s).</source>
        <translation>
            <numerusform>Unverändert liegt seine mittlere Wartezeit %1 unter der echten: %2 statt %3, bei %Ln Job.</numerusform>
            <numerusform>Unverändert liegt seine mittlere Wartezeit %1 unter der echten: %2 statt %3, bei %Ln Jobs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Unchanged, its mean wait is %1 above the real one: %2 against %3, for %Ln job(s).</source>
        <translation>
            <numerusform>Unverändert liegt seine mittlere Wartezeit %1 über der echten: %2 statt %3, bei %Ln Job.</numerusform>
            <numerusform>Unverändert liegt seine mittlere Wartezeit %1 über der echten: %2 statt %3, bei %Ln Jobs.</numerusform>
        </translation>
    </message>
    <message>
        <source>The twin is good. %1</source>
        <translation>Der Zwilling ist gut. %1</translation>
    </message>
    <message>
        <source>The twin is rough, so trust only large differences. %1</source>
        <translation>Der Zwilling ist ungenau; trauen Sie nur großen Unterschieden. %1</translation>
    </message>
    <message>
        <source>The twin is poor, so don&apos;t rely on its forks. %1</source>
        <translation>Der Zwilling ist schlecht; verlassen Sie sich nicht auf seine Zweige. %1</translation>
    </message>
    <message>
        <source>no clear difference</source>
        <translation>kein klarer Unterschied</translation>
    </message>
    <message>
        <source>%1 less</source>
        <translation>%1 weniger</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>%1 mehr</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Lauf</translation>
    </message>
    <message>
        <source>Change in mean wait</source>
        <translation>Änderung der Ø Wartezeit</translation>
    </message>
    <message>
        <source>Mean wait</source>
        <translation>Ø Wartezeit</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>Median</translation>
    </message>
    <message>
        <source>95% within</source>
        <translation>95 % unter</translation>
    </message>
    <message>
        <source>Utilisation</source>
        <translation>Auslastung</translation>
    </message>
    <message>
        <source>GPUs used</source>
        <translation>GPUs belegt</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>Gestartet</translation>
    </message>
    <message>
        <source>Slowdown</source>
        <translation>Slowdown</translation>
    </message>
    <message>
        <source>Fragmented</source>
        <translation>Fragmentiert</translation>
    </message>
    <message>
        <source>Energy</source>
        <translation>Energie</translation>
    </message>
    <message>
        <source>the baseline</source>
        <translation>die Vergleichsbasis</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>Früher</translation>
    </message>
    <message>
        <source>Later</source>
        <translation>Später</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>Größe</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
</context>
<context>
    <name>RunOnField</name>
    <message>
        <source>Run on</source>
        <translation>Ausführen auf</translation>
    </message>
    <message>
        <source>Shared folder</source>
        <translation>Gemeinsamer Ordner</translation>
    </message>
    <message>
        <source>A folder on the cluster that its compute nodes can write to</source>
        <translation>Ein Ordner auf dem Cluster, in den die Rechenknoten schreiben können</translation>
    </message>
    <message>
        <source>SSH host</source>
        <translation>SSH-Host</translation>
    </message>
    <message>
        <source>Such as ann@login. Leave it empty if this computer has Slurm&apos;s commands.</source>
        <translation>Etwa ann@login. Lassen Sie das Feld leer, wenn dieser Rechner die Befehle von Slurm hat.</translation>
    </message>
    <message>
        <source>sbatch options</source>
        <translation>sbatch-Optionen</translation>
    </message>
    <message>
        <source>Shared folder, such as /scratch/ann</source>
        <translation>Gemeinsamer Ordner, etwa /scratch/ann</translation>
    </message>
    <message>
        <source>SSH host, if any</source>
        <translation>SSH-Host, falls nötig</translation>
    </message>
    <message>
        <source>Such as: -p short -A ops --mem=8G</source>
        <translation>Etwa: -p short -A ops --mem=8G</translation>
    </message>
    <message>
        <source>The most tasks that run at once</source>
        <translation>Höchstzahl gleichzeitig laufender Tasks</translation>
    </message>
</context>
<context>
    <name>RunPanel</name>
    <message>
        <source>CPU time against the request</source>
        <translation>CPU-Zeit im Vergleich zur Anforderung</translation>
    </message>
    <message>
        <source>Peak memory against the request</source>
        <translation>Speicherspitze im Vergleich zur Anforderung</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>Ausgabe</translation>
    </message>
    <message>
        <source>Nothing has been written.</source>
        <translation>Es wurde nichts geschrieben.</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Script</source>
        <translation>Skript</translation>
    </message>
</context>
<context>
    <name>RunReport</name>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>Peak memory %1 of %2</source>
        <translation>Speicherspitze %1 von %2</translation>
    </message>
    <message>
        <source>Peak memory %1</source>
        <translation>Speicherspitze %1</translation>
    </message>
    <message>
        <source>No cgroup enforces its limits on: %1.</source>
        <translation>Keine cgroup erzwingt die Limits für: %1.</translation>
    </message>
    <message>
        <source>CPU time %1, %2 of that allocated</source>
        <translation>CPU-Zeit %1, %2 der zugeteilten</translation>
    </message>
</context>
<context>
    <name>SchedulePage</name>
    <message>
        <source>Schedule</source>
        <translation>Zeitplan</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>Verkleinern</translation>
    </message>
    <message>
        <source>Zoom out. The wheel zooms time, and with Ctrl the nodes. Right-drag to pan.</source>
        <translation>Verkleinern. Das Mausrad zoomt die Zeit, mit Strg die Knoten. Ziehen mit der rechten Taste verschiebt.</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>Vergrößern</translation>
    </message>
    <message>
        <source>Zoom in. The wheel zooms time, and with Ctrl the nodes. Right-drag to pan.</source>
        <translation>Vergrößern. Das Mausrad zoomt die Zeit, mit Strg die Knoten. Ziehen mit der rechten Taste verschiebt.</translation>
    </message>
    <message>
        <source>Reset view</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message>
        <source>Show all nodes, around the present</source>
        <translation>Alle Knoten zeigen, rund um die Gegenwart</translation>
    </message>
</context>
<context>
    <name>SearchHit</name>
    <message>
        <source>User %1</source>
        <translation>Benutzer %1</translation>
    </message>
    <message>
        <source>Partition %1</source>
        <translation>Partition %1</translation>
    </message>
    <message>
        <source>Reservation %1</source>
        <translation>Reservierung %1</translation>
    </message>
    <message>
        <source>Job %1  %2 (%3)</source>
        <translation>Job %1  %2 (%3)</translation>
    </message>
    <message>
        <source>Node %1 (%2)</source>
        <translation>Knoten %1 (%2)</translation>
    </message>
    <message>
        <source>Nodes %1</source>
        <translation>Knoten %1</translation>
    </message>
    <message>
        <source>Job %1, in the history</source>
        <translation>Job %1, im Verlauf</translation>
    </message>
    <message>
        <source>Job %1</source>
        <translation>Job %1</translation>
    </message>
    <message>
        <source>Front end %1</source>
        <translation>Frontend %1</translation>
    </message>
</context>
<context>
    <name>SharedCellList</name>
    <message>
        <source>Shared:</source>
        <translation>Geteilt:</translation>
    </message>
</context>
<context>
    <name>SimulateDialog</name>
    <message>
        <source>Simulate a Trace</source>
        <translation>Trace simulieren</translation>
    </message>
    <message>
        <source>&amp;Trace</source>
        <translation>&amp;Trace</translation>
    </message>
    <message>
        <source>Standard Workload Format, plain or gzip</source>
        <translation>Standard Workload Format, auch mit gzip</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>Auswählen…</translation>
    </message>
    <message>
        <source>&amp;Machine</source>
        <translation>&amp;Maschine</translation>
    </message>
    <message>
        <source>&amp;Policy</source>
        <translation>&amp;Strategie</translation>
    </message>
    <message>
        <source>EASY backfilling</source>
        <translation>EASY-Backfill</translation>
    </message>
    <message>
        <source>Conservative backfilling</source>
        <translation>Konservatives Backfill</translation>
    </message>
    <message>
        <source>First come, first served</source>
        <translation>Nach Eingang (FCFS)</translation>
    </message>
    <message>
        <source>Slurm, as configured</source>
        <translation>Slurm, wie konfiguriert</translation>
    </message>
    <message>
        <source>&amp;Save as</source>
        <translation>Speichern &amp;unter</translation>
    </message>
    <message>
        <source>A new .toroid file</source>
        <translation>Eine neue .toroid-Datei</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>The equivalent command</source>
        <translation>Der entsprechende Befehl</translation>
    </message>
</context>
<context>
    <name>SpreadChoice</name>
    <message>
        <source>Only here</source>
        <translation>Nur hier</translation>
    </message>
    <message>
        <source>And up</source>
        <translation>Aufwärts</translation>
    </message>
    <message>
        <source>And down</source>
        <translation>Abwärts</translation>
    </message>
    <message>
        <source>Where a change spreads</source>
        <translation>Wohin eine Änderung weitergegeben wird</translation>
    </message>
    <message>
        <source>As a sum</source>
        <translation>Als Summe</translation>
    </message>
    <message>
        <source>As a mean</source>
        <translation>Als Mittel</translation>
    </message>
    <message>
        <source>As it is</source>
        <translation>Unverändert</translation>
    </message>
    <message>
        <source>How a change spreads</source>
        <translation>Wie eine Änderung weitergegeben wird</translation>
    </message>
</context>
<context>
    <name>Startup</name>
    <message>
        <source>A .toroid file.</source>
        <translation>Eine .toroid-Datei.</translation>
    </message>
    <message>
        <source>NAME</source>
        <translation>NAME</translation>
    </message>
    <message>
        <source>Emulate this slurm.conf, or its folder: in FILE if that is new, else in memory.</source>
        <translation>Diese slurm.conf oder ihren Ordner emulieren: in FILE, wenn die Datei neu ist, sonst im Arbeitsspeicher.</translation>
    </message>
    <message>
        <source>DIR</source>
        <translation>ORDNER</translation>
    </message>
    <message>
        <source>Really run jobs on this computer, with their history in FILE or in the usual place.</source>
        <translation>Jobs wirklich auf diesem Rechner ausführen, mit dem Verlauf in FILE oder am üblichen Ort.</translation>
    </message>
    <message>
        <source>Connect to a real Slurm cluster, here or with --slurm=SSH_HOST, and record it in FILE if given.</source>
        <translation>Mit einem echten Slurm-Cluster verbinden, hier oder mit --slurm=SSH_HOST, und ihn in FILE aufzeichnen, falls angegeben.</translation>
    </message>
    <message>
        <source>SSH_HOST</source>
        <translation>SSH_HOST</translation>
    </message>
    <message>
        <source>Where Slurm&apos;s commands are, if not on the PATH.</source>
        <translation>Wo die Slurm-Befehle liegen, falls nicht im PATH.</translation>
    </message>
    <message>
        <source>Show this moment: ISO 8601, +SECONDS from the start, or a bookmark.</source>
        <translation>Diesen Zeitpunkt zeigen: ISO 8601, +SEKUNDEN ab Beginn oder ein Lesezeichen.</translation>
    </message>
    <message>
        <source>TIME</source>
        <translation>ZEIT</translation>
    </message>
    <message>
        <source>Act as this user.</source>
        <translation>Als dieser Benutzer handeln.</translation>
    </message>
    <message>
        <source>Save the window as an image, and exit.</source>
        <translation>Das Fenster als Bild speichern und beenden.</translation>
    </message>
    <message>
        <source>PNG</source>
        <translation>PNG</translation>
    </message>
    <message>
        <source>there is no display to open a window on; toroidctl and --screenshot work without one</source>
        <translation>kein Display für ein Fenster vorhanden; toroidctl und --screenshot kommen ohne aus</translation>
    </message>
    <message>
        <source>name one cluster: a file, --conf, --local, --slurm or --example</source>
        <translation>geben Sie nur einen Cluster an: eine Datei, --conf, --local, --slurm oder --example</translation>
    </message>
    <message>
        <source>--slurm goes with none of --local, --conf and --user: a real cluster has its own</source>
        <translation>--slurm passt nicht zu --local, --conf oder --user: Ein echter Cluster bringt das selbst mit</translation>
    </message>
    <message>
        <source>--page: this cluster has no page &apos;%1&apos;; it has %2</source>
        <translation>--page: Dieser Cluster hat keine Seite „%1“; er hat %2</translation>
    </message>
    <message>
        <source>Show this page: %1 or %2.</source>
        <translation>Diese Seite zeigen: %1 oder %2.</translation>
    </message>
    <message>
        <source>A workbench for Slurm-style clusters. Without arguments it opens the clusters that were open last, or an example.</source>
        <translation>Eine Arbeitsumgebung für Cluster nach Art von Slurm. Ohne Argumente werden die zuletzt offenen Cluster oder ein Beispiel geöffnet.</translation>
    </message>
    <message>
        <source>Open a built-in example: tensor, campus, mira, sequoia, rack, theta, capped, pe or pods.</source>
        <translation>Ein eingebautes Beispiel öffnen: tensor, campus, mira, sequoia, rack, theta, capped, pe oder pods.</translation>
    </message>
    <message>
        <source>Fetching the recent past from slurmdbd…</source>
        <translation>Die jüngste Vergangenheit wird von slurmdbd geholt …</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>Überspringen</translation>
    </message>
</context>
<context>
    <name>StudyDialog</name>
    <message>
        <source>&amp;Jobs</source>
        <translation>&amp;Jobs</translation>
    </message>
    <message>
        <source>&amp;Goal</source>
        <translation>&amp;Ziel</translation>
    </message>
    <message>
        <source>&amp;Work for</source>
        <translation>&amp;Rechenzeit</translation>
    </message>
    <message>
        <source>&amp;An account&apos;s jobs may take</source>
        <translation>Jobs eines &amp;Accounts dürfen</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>The result</source>
        <translation>Das Ergebnis</translation>
    </message>
    <message>
        <source>The equivalent command</source>
        <translation>Der entsprechende Befehl</translation>
    </message>
    <message>
        <source>R&amp;un on</source>
        <translation>A&amp;usführen auf</translation>
    </message>
</context>
<context>
    <name>SubmitDialog</name>
    <message>
        <source>Submit Job</source>
        <translation>Job einreichen</translation>
    </message>
    <message>
        <source>Submit a job</source>
        <translation>Job einreichen</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>&amp;Name</translation>
    </message>
    <message>
        <source>&amp;Partition</source>
        <translation>&amp;Partition</translation>
    </message>
    <message>
        <source>One, or several with commas</source>
        <translation>Eine oder mehrere, mit Kommas</translation>
    </message>
    <message>
        <source>&amp;Account</source>
        <translation>&amp;Account</translation>
    </message>
    <message>
        <source>&amp;QOS</source>
        <translation>&amp;QOS</translation>
    </message>
    <message>
        <source>&amp;Reservation</source>
        <translation>&amp;Reservierung</translation>
    </message>
    <message>
        <source>&amp;Time limit</source>
        <translation>&amp;Zeitlimit</translation>
    </message>
    <message>
        <source>Minutes, H:M:S or D-H:M:S</source>
        <translation>Minuten, H:M:S oder T-H:M:S</translation>
    </message>
    <message>
        <source>&amp;Begin</source>
        <translation>&amp;Beginn</translation>
    </message>
    <message>
        <source>now+2hours, 16:00 or 2030-01-31T08:00</source>
        <translation>now+2hours, 16:00 oder 2030-01-31T08:00</translation>
    </message>
    <message>
        <source>&amp;Dependency</source>
        <translation>Ab&amp;hängigkeit</translation>
    </message>
    <message>
        <source>afterok:7, afterany:7:8 or singleton</source>
        <translation>afterok:7, afterany:7:8 oder singleton</translation>
    </message>
    <message>
        <source>&amp;Emulated run</source>
        <translation>&amp;Emul. Laufzeit</translation>
    </message>
    <message>
        <source>Seconds, or 10m, 2h or 1d</source>
        <translation>Sekunden oder 10m, 2h, 1d</translation>
    </message>
    <message>
        <source>In kHz. LEAST-MOST says how far a power cap may slow the job.</source>
        <translation>In kHz. MIN-MAX gibt an, wie weit eine Leistungsgrenze den Job drosseln darf.</translation>
    </message>
    <message>
        <source>&amp;Hold until released</source>
        <translation>Z&amp;urückhalten</translation>
    </message>
    <message>
        <source>N&amp;odes</source>
        <translation>Kn&amp;oten</translation>
    </message>
    <message>
        <source>A count such as 4 or 2k, or a range such as 2-8</source>
        <translation>Eine Anzahl wie 4 oder 2k oder ein Bereich wie 2-8</translation>
    </message>
    <message>
        <source>&amp;Geometry</source>
        <translation>&amp;Geometrie</translation>
    </message>
    <message>
        <source>Midplanes in A, X, Y and Z</source>
        <translation>Midplanes in A, X, Y und Z</translation>
    </message>
    <message>
        <source>&amp;Wiring</source>
        <translation>&amp;Verkabelung</translation>
    </message>
    <message>
        <source>A torus takes every cable of its lines; a mesh takes only those between its midplanes</source>
        <translation>Ein Torus belegt alle Kabel seiner Linien, ein Mesh nur die zwischen seinen Midplanes</translation>
    </message>
    <message>
        <source>Tas&amp;ks</source>
        <translation>&amp;Tasks</translation>
    </message>
    <message>
        <source>Megabytes, or 4G</source>
        <translation>Megabyte oder 4G</translation>
    </message>
    <message>
        <source>&amp;Features</source>
        <translation>&amp;Features</translation>
    </message>
    <message>
        <source>One, or an expression such as a&amp;b or a|b</source>
        <translation>Eines oder ein Ausdruck wie a&amp;b oder a|b</translation>
    </message>
    <message>
        <source>Nodes that are in other modes are rebooted for the job</source>
        <translation>Knoten in anderen Modi werden für den Job neu gestartet</translation>
    </message>
    <message>
        <source>NAME[:TYPE]:COUNT, with commas</source>
        <translation>NAME[:TYP]:ANZAHL, mit Kommas</translation>
    </message>
    <message>
        <source>&amp;Licences</source>
        <translation>&amp;Lizenzen</translation>
    </message>
    <message>
        <source>NAME:COUNT, with commas</source>
        <translation>NAME:ANZAHL, mit Kommas</translation>
    </message>
    <message>
        <source>Arra&amp;y</source>
        <translation>Arra&amp;y</translation>
    </message>
    <message>
        <source>Indexes such as 0-9 or 1,3,5; %2 runs two at once</source>
        <translation>Indizes wie 0-9 oder 1,3,5; mit %2 laufen zwei gleichzeitig</translation>
    </message>
    <message>
        <source>&amp;Script</source>
        <translation>S&amp;kript</translation>
    </message>
    <message>
        <source>#SBATCH lines fill the form</source>
        <translation>#SBATCH füllt Felder</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>Öffnen…</translation>
    </message>
    <message>
        <source>The block that the job would get</source>
        <translation>Der Block, den der Job erhalten würde</translation>
    </message>
    <message>
        <source>The equivalent Slurm command</source>
        <translation>Der entsprechende Slurm-Befehl</translation>
    </message>
    <message>
        <source>R&amp;un in</source>
        <translation>Or&amp;dner</translation>
    </message>
    <message>
        <source>The working directory, where the output goes too</source>
        <translation>Das Arbeitsverzeichnis, in dem auch die Ausgabe landet</translation>
    </message>
    <message>
        <source>&amp;Job template</source>
        <translation>&amp;Jobvorlage</translation>
    </message>
    <message>
        <source>Freq&amp;uency</source>
        <translation>Frequenz &amp;in kHz</translation>
    </message>
    <message>
        <source>Reboot e&amp;very node first</source>
        <translation>Knoten &amp;vorab neu starten</translation>
    </message>
    <message>
        <source>Rotate to &amp;fit</source>
        <translation>Drehen, &amp;falls nötig</translation>
    </message>
    <message>
        <source>The block may have the geometry&apos;s lengths in any order</source>
        <translation>Der Block darf die Längen der Geometrie in beliebiger Reihenfolge haben</translation>
    </message>
    <message>
        <source>Mloader &amp;image</source>
        <translation>Mloader-&amp;Image</translation>
    </message>
    <message>
        <source>The image that the job&apos;s block boots</source>
        <translation>Das Image, mit dem der Block des Jobs bootet</translation>
    </message>
    <message>
        <source>Req&amp;uired modes</source>
        <translation>Mod&amp;i</translation>
    </message>
    <message>
        <source>HBM si&amp;ze</source>
        <translation>HB&amp;M/Knoten</translation>
    </message>
    <message>
        <source>High-bandwidth memory on each node, which flat and equal modes have</source>
        <translation>Speicher hoher Bandbreite je Knoten, den die Modi flat und equal haben</translation>
    </message>
    <message>
        <source>Ma&amp;x switches</source>
        <translation>Ma&amp;x. Switches</translation>
    </message>
    <message>
        <source>The most leaf switches that the job may span</source>
        <translation>Über so viele Leaf-Switches darf sich der Job höchstens erstrecken</translation>
    </message>
    <message>
        <source>Sw&amp;itch wait</source>
        <translation>&amp;Wartezeit dafür</translation>
    </message>
    <message>
        <source>How long the job waits for so few switches: minutes or H:M:S</source>
        <translation>Wie lange der Job auf so wenige Switches wartet: Minuten oder H:M:S</translation>
    </message>
    <message>
        <source>Network &amp;use</source>
        <translation>Netz&amp;werk</translation>
    </message>
    <message>
        <source>What its steps need of the adapters, such as us,mpi,instances=2</source>
        <translation>Was seine Steps von den Adaptern brauchen, etwa us,mpi,instances=2</translation>
    </message>
    <message>
        <source>&amp;Whole nodes</source>
        <translation>Ko&amp;mplette Knoten</translation>
    </message>
    <message>
        <source>Temp&amp;orary disk</source>
        <translation>Temp&amp;orärer Speicher</translation>
    </message>
    <message>
        <source>Only nodes with at least this much temporary disk</source>
        <translation>Nur Knoten mit mindestens so viel temporärem Plattenplatz</translation>
    </message>
    <message>
        <source>One or, since Slurm 24.11, several with commas</source>
        <translation>Eine oder, seit Slurm 24.11, mehrere mit Kommas</translation>
    </message>
    <message>
        <source>What the tasks are counted per</source>
        <translation>Bezugsgröße der Tasks</translation>
    </message>
    <message>
        <source>&amp;CPUs</source>
        <translation>&amp;CPUs</translation>
    </message>
    <message>
        <source>What the CPUs are counted per</source>
        <translation>Bezugsgröße der CPUs</translation>
    </message>
    <message>
        <source>&amp;Memory</source>
        <translation>&amp;Speicher</translation>
    </message>
    <message>
        <source>What the memory is counted per</source>
        <translation>Bezugsgröße des Speichers</translation>
    </message>
    <message>
        <source>&amp;GPUs</source>
        <translation>&amp;GPUs</translation>
    </message>
    <message>
        <source>A count of whole GPUs</source>
        <translation>Eine Anzahl ganzer GPUs</translation>
    </message>
    <message>
        <source>What the GPUs are counted per</source>
        <translation>Bezugsgröße der GPUs</translation>
    </message>
    <message>
        <source>GPU t&amp;ype</source>
        <translation>GPU-T&amp;yp</translation>
    </message>
    <message>
        <source>The model of GPU</source>
        <translation>Das GPU-Modell</translation>
    </message>
    <message>
        <source>Sockets per node</source>
        <translation>Sockel je Knoten</translation>
    </message>
    <message>
        <source>GPUs per socket need this count</source>
        <translation>GPUs je Sockel brauchen diese Anzahl</translation>
    </message>
    <message>
        <source>GPU s&amp;hards</source>
        <translation>GPU-S&amp;hards</translation>
    </message>
    <message>
        <source>Shares of a GPU on each node, for a job that needs no whole one</source>
        <translation>Anteile einer GPU auf jedem Knoten, für einen Job, der keine ganze braucht</translation>
    </message>
    <message>
        <source>Deadl&amp;ine</source>
        <translation>Fr&amp;ist</translation>
    </message>
    <message>
        <source>The job is removed once it can no longer end by then: now+1day or 2030-01-31T08:00</source>
        <translation>Der Job wird entfernt, sobald er bis dahin nicht mehr enden kann: now+1day oder 2030-01-31T08:00</translation>
    </message>
    <message>
        <source>Pre&amp;ferred</source>
        <translation>Be&amp;vorzugt</translation>
    </message>
    <message>
        <source>Features that the job takes if it can start on such nodes, and otherwise does without</source>
        <translation>Features, die der Job nimmt, wenn er auf solchen Knoten starten kann; sonst verzichtet er darauf</translation>
    </message>
    <message>
        <source>GRES per node</source>
        <translation>GRES je Knoten</translation>
    </message>
    <message>
        <source>Share only with my jobs</source>
        <translation>Nur mit meinen Jobs teilen</translation>
    </message>
    <message>
        <source>Other users&apos; jobs can&apos;t use the job&apos;s nodes</source>
        <translation>Jobs anderer Benutzer können die Knoten des Jobs nicht nutzen</translation>
    </message>
    <message>
        <source>Arguments of the script</source>
        <translation>Argumente des Skripts</translation>
    </message>
</context>
<context>
    <name>TablePage</name>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Keeps the rows that show all of these words</source>
        <translation>Zeigt die Zeilen, die alle diese Wörter enthalten</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>Spalten</translation>
    </message>
    <message>
        <source>Choose columns</source>
        <translation>Spalten auswählen</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>Aktionen</translation>
    </message>
    <message>
        <source>For the selected rows</source>
        <translation>Für die ausgewählten Zeilen</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>Alle anzeigen</translation>
    </message>
</context>
<context>
    <name>TextTable</name>
    <message>
        <source>Time</source>
        <translation>Zeit</translation>
    </message>
    <message>
        <source>Became</source>
        <translation>Wurde</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>Art</translation>
    </message>
    <message>
        <source>Which</source>
        <translation>Objekt</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Who</source>
        <translation>Wer</translation>
    </message>
    <message>
        <source>What</source>
        <translation>Was</translation>
    </message>
</context>
<context>
    <name>TimeBar</name>
    <message>
        <source>Go to the start</source>
        <translation>Zum Anfang</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>Tempo</translation>
    </message>
    <message>
        <source>How much time passes in a second</source>
        <translation>Wie viel Zeit in einer Sekunde vergeht</translation>
    </message>
    <message>
        <source>Moment in the history</source>
        <translation>Zeitpunkt im Verlauf</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>Jetzt</translation>
    </message>
    <message>
        <source>Go to the end of the history, where changes are made</source>
        <translation>Zum Ende des Verlaufs, wo Änderungen vorgenommen werden</translation>
    </message>
    <message>
        <source>Try a Change…</source>
        <translation>Änderung testen…</translation>
    </message>
    <message>
        <source>Fork the cluster at this moment, and see what a change would do</source>
        <translation>Den Cluster zu diesem Zeitpunkt abzweigen und sehen, was eine Änderung bewirken würde</translation>
    </message>
</context>
<context>
    <name>TimeSpanSelector</name>
    <message>
        <source>Only this moment</source>
        <translation>Nur dieser Zeitpunkt</translation>
    </message>
    <message>
        <source>The last hour</source>
        <translation>Letzte Stunde</translation>
    </message>
    <message>
        <source>The last day</source>
        <translation>Letzter Tag</translation>
    </message>
    <message>
        <source>The last week</source>
        <translation>Letzte Woche</translation>
    </message>
    <message>
        <source>The last 30 days</source>
        <translation>Letzte 30 Tage</translation>
    </message>
    <message>
        <source>The last year</source>
        <translation>Letztes Jahr</translation>
    </message>
    <message>
        <source>Since the start</source>
        <translation>Seit Beginn</translation>
    </message>
    <message>
        <source>Since %1</source>
        <translation>Seit %1</translation>
    </message>
</context>
<context>
    <name>TimeTicks</name>
    <message>
        <source>MMM yyyy</source>
        <translation>MMM yyyy</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>d. MMM</translation>
    </message>
    <message>
        <source>HH:mm</source>
        <translation>HH:mm</translation>
    </message>
</context>
<context>
    <name>TimelinePanel</name>
    <message>
        <source>Drag to reserve</source>
        <translation>Zum Reservieren ziehen</translation>
    </message>
    <message>
        <source>Drag over free time, or press N in the timeline. Drag a reservation to move it, or its edge to stretch it.</source>
        <translation>Ziehen Sie über freie Zeit oder drücken Sie N im Kalender. Ziehen Sie eine Reservierung, um sie zu verschieben, oder ihren Rand, um ihre Dauer zu ändern.</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>Tag</translation>
    </message>
    <message>
        <source>Week</source>
        <translation>Woche</translation>
    </message>
    <message>
        <source>Month</source>
        <translation>Monat</translation>
    </message>
    <message>
        <source>Quarter</source>
        <translation>Quartal</translation>
    </message>
    <message>
        <source>Reset view</source>
        <translation>Zurücksetzen</translation>
    </message>
    <message>
        <source>Show the coming week. The wheel zooms, and a right-drag pans.</source>
        <translation>Die kommende Woche zeigen. Das Mausrad zoomt, Ziehen mit der rechten Taste verschiebt.</translation>
    </message>
</context>
<context>
    <name>TopologyWording</name>
    <message>
        <source>%1 KB</source>
        <translation>%1 KB</translation>
    </message>
    <message numerus="yes">
        <source>%n core(s)</source>
        <translation>
            <numerusform>%n Kern</numerusform>
            <numerusform>%n Kerne</numerusform>
        </translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>unbekannt</translation>
    </message>
    <message>
        <source>%1 (inferred)</source>
        <translation>%1 (abgeleitet)</translation>
    </message>
    <message>
        <source>%1 of MCDRAM in all</source>
        <translation>insgesamt %1 MCDRAM</translation>
    </message>
    <message>
        <source>A mode that hwloc doesn&apos;t name is inferred from the NUMA nodes.</source>
        <translation>Ein Modus, den hwloc nicht nennt, wird aus den NUMA-Knoten abgeleitet.</translation>
    </message>
    <message>
        <source>Without sizes of memory, the MCDRAM mode can&apos;t be told.</source>
        <translation>Ohne Speichergrößen lässt sich der MCDRAM-Modus nicht bestimmen.</translation>
    </message>
    <message>
        <source>The NUMA nodes don&apos;t tell the mode: a2a, hemi and quad look alike.</source>
        <translation>Die NUMA-Knoten verraten den Modus nicht: a2a, hemi und quad sehen gleich aus.</translation>
    </message>
    <message numerus="yes">
        <source>%n thread(s)</source>
        <translation>
            <numerusform>%n Thread</numerusform>
            <numerusform>%n Threads</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n GPU(s)</source>
        <translation>
            <numerusform>%n GPU</numerusform>
            <numerusform>%n GPUs</numerusform>
        </translation>
    </message>
    <message>
        <source>MCDRAM %1</source>
        <translation>MCDRAM %1</translation>
    </message>
    <message>
        <source>NUMA %1</source>
        <translation>NUMA %1</translation>
    </message>
    <message>
        <source>Package %1</source>
        <translation>Sockel %1</translation>
    </message>
    <message>
        <source>Cluster %1</source>
        <translation>Cluster %1</translation>
    </message>
    <message>
        <source>Die %1</source>
        <translation>Die %1</translation>
    </message>
    <message>
        <source>Group %1</source>
        <translation>Gruppe %1</translation>
    </message>
    <message>
        <source>MCDRAM</source>
        <translation>MCDRAM</translation>
    </message>
    <message>
        <source>Cache</source>
        <translation>Cache</translation>
    </message>
    <message>
        <source>L%1</source>
        <translation>L%1</translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>Core %1</source>
        <translation>Kern %1</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>High-bandwidth memory, as NUMA node %1</source>
        <translation>High-Bandwidth Memory, als NUMA-Knoten %1</translation>
    </message>
    <message>
        <source>Main memory</source>
        <translation>Hauptspeicher</translation>
    </message>
    <message>
        <source>%1 MB</source>
        <translation>%1 MB</translation>
    </message>
    <message>
        <source>Size unknown</source>
        <translation>Größe unbekannt</translation>
    </message>
    <message>
        <source>MCDRAM as a memory-side cache</source>
        <translation>MCDRAM als speicherseitiger Cache</translation>
    </message>
    <message>
        <source>Memory-side cache</source>
        <translation>Speicherseitiger Cache</translation>
    </message>
    <message>
        <source>Each serves %1</source>
        <translation>Jeweils für %1</translation>
    </message>
    <message>
        <source>Serves %1</source>
        <translation>Für %1</translation>
    </message>
    <message>
        <source>PCI %1</source>
        <translation>PCI %1</translation>
    </message>
</context>
<context>
    <name>TorusColouring</name>
    <message>
        <source>%1, from %2</source>
        <translation>%1, ab %2</translation>
    </message>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Reservation</source>
        <translation>Reservierung</translation>
    </message>
    <message>
        <source>Unlisted jobs</source>
        <translation>Nicht aufgeführte Jobs</translation>
    </message>
    <message>
        <source>Job %1</source>
        <translation>Job %1</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>Reserviert</translation>
    </message>
</context>
<context>
    <name>TorusFault</name>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Node board %1 failed</source>
        <translation>Nodeboard %1 ausgefallen</translation>
    </message>
    <message numerus="yes">
        <source>%n node board(s) failed</source>
        <translation>
            <numerusform>%n Nodeboard ausgefallen</numerusform>
            <numerusform>%n Nodeboards ausgefallen</numerusform>
        </translation>
    </message>
    <message>
        <source>Block in error</source>
        <translation>Block im Fehlerzustand</translation>
    </message>
    <message numerus="yes">
        <source>%n c-node(s) failed</source>
        <translation>
            <numerusform>%n C-Node ausgefallen</numerusform>
            <numerusform>%n C-Nodes ausgefallen</numerusform>
        </translation>
    </message>
    <message>
        <source>Cable %1 failed</source>
        <translation>Kabel %1 ausgefallen</translation>
    </message>
    <message>
        <source>%1 (X %2, Y %3, Z %4)</source>
        <translation>%1 (X %2, Y %3, Z %4)</translation>
    </message>
</context>
<context>
    <name>TorusNote</name>
    <message>
        <source>Reserve…</source>
        <translation>Reservieren…</translation>
    </message>
    <message>
        <source>Make a Block…</source>
        <translation>Block anlegen…</translation>
    </message>
</context>
<context>
    <name>TreemapView</name>
    <message>
        <source>The treemap</source>
        <translation>Die Treemap</translation>
    </message>
</context>
<context>
    <name>WelcomePage</name>
    <message>
        <source>Welcome to Toroid</source>
        <translation>Willkommen bei Toroid</translation>
    </message>
    <message>
        <source>Administer a cluster, rewind it to any moment, and try a change on a copy before you make it.</source>
        <translation>Einen Cluster verwalten, zu jedem Zeitpunkt zurückspulen und Änderungen vorab an einer Kopie testen.</translation>
    </message>
    <message>
        <source>Your cluster</source>
        <translation>Ihr Cluster</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>Beispiele</translation>
    </message>
    <message>
        <source>Recent files</source>
        <translation>Zuletzt geöffnet</translation>
    </message>
    <message>
        <source>Files and configurations that you open will be listed here.</source>
        <translation>Hier erscheinen die Dateien und Konfigurationen, die Sie öffnen.</translation>
    </message>
    <message>
        <source>Ctrl+Shift+P finds any action or page by name, and F1 lists the keys.</source>
        <translation>Strg+Umschalt+P findet jede Aktion und Seite, F1 zeigt die Tastenkürzel.</translation>
    </message>
    <message>
        <source>Begin on this page</source>
        <translation>Mit dieser Seite beginnen</translation>
    </message>
</context>
<context>
    <name>WindowMap</name>
    <message>
        <source>Switch windows by node and adapter</source>
        <translation>Switch-Fenster nach Knoten und Adapter</translation>
    </message>
    <message>
        <source>%1, of type %2</source>
        <translation>%1, Typ %2</translation>
    </message>
    <message>
        <source>CAUs: %1. Immediate slots: %2.</source>
        <translation>CAUs: %1. Immediate-Slots: %2.</translation>
    </message>
    <message>
        <source>Step %1: %2</source>
        <translation>Step %1: %2</translation>
    </message>
</context>
<context>
    <name>Wording</name>
    <message>
        <source>Boot failed</source>
        <translation>Start fehlgeschlagen</translation>
    </message>
    <message>
        <source>Missed its deadline</source>
        <translation>Frist verpasst</translation>
    </message>
    <message>
        <source>Slurm %1, %2</source>
        <translation>Slurm %1, %2</translation>
    </message>
    <message>
        <source>Slurm %1 at %3, %2</source>
        <translation>Slurm %1 auf %3, %2</translation>
    </message>
    <message>
        <source>%1, inferred from the jobs</source>
        <translation>%1, aus den Jobs abgeleitet</translation>
    </message>
    <message>
        <source>%1%</source>
        <translation>%1&#xa0;%</translation>
    </message>
    <message>
        <source>unlimited</source>
        <translation>unbegrenzt</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 min</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 h</translation>
    </message>
    <message>
        <source>%1 h %2 min</source>
        <translation>%1 h %2 min</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1 d</translation>
    </message>
    <message>
        <source>%1 d %2 h</source>
        <translation>%1 d %2 h</translation>
    </message>
    <message>
        <source>d MMM HH:mm</source>
        <translation>dd.MM. HH:mm</translation>
    </message>
    <message>
        <source>ddd d MMM yyyy  HH:mm:ss</source>
        <translation>ddd d. MMM yyyy  HH:mm:ss</translation>
    </message>
    <message numerus="yes">
        <source>%1 c-node(s)</source>
        <translation>
            <numerusform>%1 C-Node</numerusform>
            <numerusform>%1 C-Nodes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 node(s)</source>
        <translation>
            <numerusform>%1 Knoten</numerusform>
            <numerusform>%1 Knoten</numerusform>
        </translation>
    </message>
    <message>
        <source>1 CPU</source>
        <translation>1 CPU</translation>
    </message>
    <message>
        <source>%1 CPUs</source>
        <translation>%1 CPUs</translation>
    </message>
    <message>
        <source>%1 MB</source>
        <translation>%1 MB</translation>
    </message>
    <message>
        <source>%1 TB</source>
        <translation>%1 TB</translation>
    </message>
    <message>
        <source>%1 GB</source>
        <translation>%1 GB</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>%1 W</source>
        <translation>%1 W</translation>
    </message>
    <message>
        <source>%1 kW</source>
        <translation>%1 kW</translation>
    </message>
    <message>
        <source>%1 MW</source>
        <translation>%1 MW</translation>
    </message>
    <message>
        <source>%1 Wh</source>
        <translation>%1 Wh</translation>
    </message>
    <message>
        <source>%1 kWh</source>
        <translation>%1 kWh</translation>
    </message>
    <message>
        <source>%1 MWh</source>
        <translation>%1 MWh</translation>
    </message>
    <message>
        <source>%1 kHz</source>
        <translation>%1 kHz</translation>
    </message>
    <message>
        <source>%1 MHz</source>
        <translation>%1 MHz</translation>
    </message>
    <message>
        <source>%1 GHz</source>
        <translation>%1 GHz</translation>
    </message>
    <message>
        <source>%1 and %2</source>
        <translation>%1 und %2</translation>
    </message>
    <message>
        <source>%1  %2, of %3 (%4)</source>
        <translation>%1  %2, von %3 (%4)</translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>und %n mehr</numerusform>
            <numerusform>und %n weitere</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 and %n more</source>
        <translation>
            <numerusform>%1 und %n mehr</numerusform>
            <numerusform>%1 und %n weitere</numerusform>
        </translation>
    </message>
    <message>
        <source>C-nodes</source>
        <translation>C-Nodes</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>BlueGene/%1, %2 midplanes, %3</source>
        <translation>BlueGene/%1, %2 Midplanes, %3</translation>
    </message>
    <message>
        <source>First come, first served</source>
        <translation>Nach Eingang (FCFS)</translation>
    </message>
    <message>
        <source>EASY backfilling</source>
        <translation>EASY-Backfill</translation>
    </message>
    <message>
        <source>Conservative backfilling</source>
        <translation>Konservatives Backfill</translation>
    </message>
    <message>
        <source>Slurm, with backfill</source>
        <translation>Slurm, mit Backfill</translation>
    </message>
    <message>
        <source>Slurm, without backfill</source>
        <translation>Slurm, ohne Backfill</translation>
    </message>
    <message>
        <source>small</source>
        <translation>klein</translation>
    </message>
    <message>
        <source>torus</source>
        <translation>Torus</translation>
    </message>
    <message>
        <source>mesh in %1</source>
        <translation>Mesh in %1</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Laufend</translation>
    </message>
    <message>
        <source>Booting</source>
        <translation>Bootet</translation>
    </message>
    <message>
        <source>Completed</source>
        <translation>Fertig</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Cancelled</source>
        <translation>Abgebrochen</translation>
    </message>
    <message>
        <source>Timed out</source>
        <translation>Timeout</translation>
    </message>
    <message>
        <source>Node failed</source>
        <translation>Knotenausfall</translation>
    </message>
    <message>
        <source>Requeued</source>
        <translation>Neu eingereiht</translation>
    </message>
    <message>
        <source>Suspended</source>
        <translation>Angehalten</translation>
    </message>
    <message>
        <source>Preempted</source>
        <translation>Verdrängt</translation>
    </message>
    <message>
        <source>Out of memory</source>
        <translation>Speichermangel</translation>
    </message>
    <message>
        <source>End not seen</source>
        <translation>Ende unbekannt</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>Idle</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>Allocated</translation>
    </message>
    <message>
        <source>Draining</source>
        <translation>Draining</translation>
    </message>
    <message>
        <source>Drained</source>
        <translation>Drained</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>Down</translation>
    </message>
    <message>
        <source>Not installed</source>
        <translation>Nicht eingebaut</translation>
    </message>
    <message>
        <source>Partly allocated</source>
        <translation>Mixed</translation>
    </message>
    <message>
        <source>Invalid</source>
        <translation>Ungültig</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>Reserviert</translation>
    </message>
    <message>
        <source>Maintenance</source>
        <translation>Wartung</translation>
    </message>
    <message>
        <source>Slurm may refuse this, as Toroid&apos;s own scheduler would:
%1</source>
        <translation>Slurm lehnt dies möglicherweise ab, so wie Toroids eigener Scheduler:
%1</translation>
    </message>
    <message>
        <source>No reason recorded</source>
        <translation>Kein Grund aufgezeichnet</translation>
    </message>
    <message>
        <source>Next in line</source>
        <translation>Als Nächster an der Reihe</translation>
    </message>
    <message>
        <source>Behind other jobs</source>
        <translation>Hinter anderen Jobs</translation>
    </message>
    <message>
        <source>Held</source>
        <translation>Zurückgehalten</translation>
    </message>
    <message>
        <source>Held by an administrator</source>
        <translation>Vom Administrator zurückgehalten</translation>
    </message>
    <message>
        <source>Before its begin time</source>
        <translation>Beginn noch nicht erreicht</translation>
    </message>
    <message>
        <source>Partition is down</source>
        <translation>Partition ist Down</translation>
    </message>
    <message>
        <source>Partition is inactive</source>
        <translation>Partition ist Inactive</translation>
    </message>
    <message>
        <source>Over the partition&apos;s time limit</source>
        <translation>Über dem Zeitlimit der Partition</translation>
    </message>
    <message>
        <source>Outside the partition&apos;s sizes</source>
        <translation>Größe passt nicht zur Partition</translation>
    </message>
    <message>
        <source>Nodes are unavailable</source>
        <translation>Knoten nicht verfügbar</translation>
    </message>
    <message>
        <source>Depends on other jobs</source>
        <translation>Hängt von anderen Jobs ab</translation>
    </message>
    <message>
        <source>A dependency has failed</source>
        <translation>Abhängigkeit fehlgeschlagen</translation>
    </message>
    <message>
        <source>Licences are in use</source>
        <translation>Lizenzen sind belegt</translation>
    </message>
    <message>
        <source>Before its reservation</source>
        <translation>Reservierung beginnt erst</translation>
    </message>
    <message>
        <source>Maintenance is in the way</source>
        <translation>Wartung ist im Weg</translation>
    </message>
    <message>
        <source>A reservation is in the way</source>
        <translation>Reservierung ist im Weg</translation>
    </message>
    <message>
        <source>Its reservation is gone</source>
        <translation>Reservierung ist entfallen</translation>
    </message>
    <message>
        <source>Its array is at its limit</source>
        <translation>Array ist am Limit</translation>
    </message>
    <message>
        <source>Account or QOS limit</source>
        <translation>Account- oder QOS-Limit</translation>
    </message>
    <message>
        <source>Account not allowed here</source>
        <translation>Account hier nicht erlaubt</translation>
    </message>
    <message>
        <source>QOS not allowed here</source>
        <translation>QOS hier nicht erlaubt</translation>
    </message>
    <message>
        <source>No front end is up</source>
        <translation>Kein Frontend in Betrieb</translation>
    </message>
    <message>
        <source>No nodes would do</source>
        <translation>Keine passenden Knoten</translation>
    </message>
    <message>
        <source>Not enough power under the cap</source>
        <translation>Leistungsgrenze erreicht</translation>
    </message>
    <message>
        <source>The power is reserved</source>
        <translation>Leistung ist reserviert</translation>
    </message>
    <message>
        <source>Up</source>
        <translation>Up</translation>
    </message>
    <message>
        <source>Inactive</source>
        <translation>Inactive</translation>
    </message>
    <message>
        <source>Failing, no jobs</source>
        <translation>Ausfallgefährdet, ohne Jobs</translation>
    </message>
    <message>
        <source>Failing</source>
        <translation>Ausfallgefährdet</translation>
    </message>
    <message numerus="yes">
        <source>%n core(s) on %1</source>
        <translation>
            <numerusform>%n Kern auf %1</numerusform>
            <numerusform>%n Kerne auf %1</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 licences</source>
        <translation>%1-Lizenzen</translation>
    </message>
    <message>
        <source>%1 GPUs</source>
        <translation>%1-GPUs</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
    <message>
        <source>CPUs</source>
        <translation>CPUs</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
</context>
<context>
    <name>toroid::AccountsPage</name>
    <message>
        <source>Accounts</source>
        <translation>Accounts</translation>
    </message>
    <message>
        <source>Select a row that can be changed</source>
        <translation>Eine Zeile auswählen, die sich ändern lässt</translation>
    </message>
    <message>
        <source>This cluster has no accounts, and no jobs whose users could be listed.</source>
        <translation>Dieser Cluster hat keine Accounts und keine Jobs, deren Benutzer sich auflisten ließen.</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>Limits</translation>
    </message>
    <message>
        <source>Limits of %1</source>
        <translation>Limits von %1</translation>
    </message>
    <message>
        <source>There are none.</source>
        <translation>Es gibt keine.</translation>
    </message>
    <message>
        <source>AccountingStorageEnforce doesn&apos;t enforce them.</source>
        <translation>AccountingStorageEnforce setzt sie nicht durch.</translation>
    </message>
</context>
<context>
    <name>toroid::BlockDesigner</name>
    <message>
        <source>Not split</source>
        <translation>Ungeteilt</translation>
    </message>
    <message>
        <source>Static: blocks stay apart</source>
        <translation>Static: Blöcke bleiben getrennt</translation>
    </message>
    <message>
        <source>%1 ÷%2</source>
        <translation>%1 ÷%2</translation>
    </message>
    <message numerus="yes">
        <source>%n block(s).</source>
        <translation>
            <numerusform>%n Block.</numerusform>
            <numerusform>%n Blöcke.</numerusform>
        </translation>
    </message>
    <message>
        <source>Save the Blocks</source>
        <translation>Blöcke speichern</translation>
    </message>
    <message>
        <source>Configuration files (*.conf)</source>
        <translation>Konfigurationsdateien (*.conf)</translation>
    </message>
    <message>
        <source>Saved as %1.</source>
        <translation>Gespeichert als %1.</translation>
    </message>
    <message>
        <source>%1 can&apos;t be written: %2</source>
        <translation>%1 kann nicht geschrieben werden: %2</translation>
    </message>
    <message>
        <source>A block of the whole machine is always added.</source>
        <translation>Ein Block für die ganze Maschine kommt immer hinzu.</translation>
    </message>
    <message>
        <source>This machine now makes a block for each job; applying a design ends that.</source>
        <translation>Diese Maschine legt derzeit für jeden Job einen Block an; ein angewendeter Entwurf beendet das.</translation>
    </message>
    <message>
        <source>The design is neither applied nor saved. Discard it?</source>
        <translation>Der Entwurf ist weder angewendet noch gespeichert. Verwerfen?</translation>
    </message>
    <message>
        <source>Small blocks of %1 c-nodes</source>
        <translation>Kleine Blöcke mit %1 C-Nodes</translation>
    </message>
    <message>
        <source>With IONodesPerMP=%1, the smallest block has %2 c-nodes</source>
        <translation>Mit IONodesPerMP=%1 hat der kleinste Block %2 C-Nodes</translation>
    </message>
    <message>
        <source>%1, not valid</source>
        <translation>%1, ungültig</translation>
    </message>
    <message>
        <source>S&amp;plit each midplane into</source>
        <translation>Jede Midplane &amp;teilen in</translation>
    </message>
    <message>
        <source>S&amp;plit the midplane into</source>
        <translation>Die Midplane &amp;teilen in</translation>
    </message>
    <message>
        <source>%1 of %2 c-nodes left</source>
        <translation>%1 von %2 C-Nodes übrig</translation>
    </message>
    <message>
        <source>%1 c-nodes too many</source>
        <translation>%1 C-Nodes zu viel</translation>
    </message>
    <message>
        <source>Overlap: blocks may share midplanes</source>
        <translation>Overlap: Blöcke dürfen Midplanes teilen</translation>
    </message>
    <message>
        <source>Blocks that share a midplane or a cable, shown in red, can&apos;t run jobs at the same time.</source>
        <translation>Blöcke mit gemeinsamer Midplane oder gemeinsamem Kabel (rot) können nicht gleichzeitig Jobs ausführen.</translation>
    </message>
</context>
<context>
    <name>toroid::BlocksModel</name>
    <message>
        <source>Block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>C-nodes</source>
        <translation>C-Nodes</translation>
    </message>
    <message>
        <source>Wiring</source>
        <translation>Verkabelung</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>Boots</source>
        <translation>Boots</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Midplanes</source>
        <translation>Midplanes</translation>
    </message>
</context>
<context>
    <name>toroid::BlocksPage</name>
    <message>
        <source>Blocks</source>
        <translation>Blöcke</translation>
    </message>
    <message>
        <source>The blocks on the torus</source>
        <translation>Die Blöcke auf dem Torus</translation>
    </message>
    <message>
        <source>Design Blocks…</source>
        <translation>Blöcke entwerfen…</translation>
    </message>
    <message>
        <source>There are no blocks yet.
One is built for each job; or fix them with Design Blocks.</source>
        <translation>Es gibt noch keine Blöcke.
Für jeden Job wird einer gebaut; feste legen Sie mit „Blöcke entwerfen“ an.</translation>
    </message>
</context>
<context>
    <name>toroid::ClusterActions</name>
    <message>
        <source>Go to Jobs</source>
        <translation>Zu den Jobs</translation>
    </message>
    <message>
        <source>Jobs on %1</source>
        <translation>Jobs auf %1</translation>
    </message>
    <message>
        <source>Go to Midplanes</source>
        <translation>Zu den Midplanes</translation>
    </message>
    <message>
        <source>The midplanes of %1</source>
        <translation>Die Midplanes von %1</translation>
    </message>
    <message>
        <source>%1…</source>
        <translation>%1…</translation>
    </message>
    <message>
        <source>%1: a Block</source>
        <translation>Block: %1</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Wieder aufnehmen</translation>
    </message>
    <message>
        <source>The error is cleared, and the block takes jobs again as it is.</source>
        <translation>Der Fehler wird gelöscht, und der Block nimmt unverändert wieder Jobs an.</translation>
    </message>
    <message>
        <source>Set to Error</source>
        <translation>Auf Fehler setzen</translation>
    </message>
    <message>
        <source>Its jobs stop, and none runs there until it is resumed.</source>
        <translation>Seine Jobs werden gestoppt, und bis zur Wiederaufnahme läuft dort keiner.</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>Freigeben</translation>
    </message>
    <message>
        <source>Its jobs stop, any error is cleared, and the next job boots it anew.</source>
        <translation>Seine Jobs werden gestoppt, Fehler werden gelöscht, und der nächste Job bootet ihn neu.</translation>
    </message>
    <message>
        <source>Recreate</source>
        <translation>Neu anlegen</translation>
    </message>
    <message>
        <source>Its jobs stop, and it is made again under a new name.</source>
        <translation>Seine Jobs werden gestoppt, und er wird unter neuem Namen neu angelegt.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Reserve…</source>
        <translation>Reservieren…</translation>
    </message>
    <message>
        <source>Repair Boards…</source>
        <translation>Boards reparieren…</translation>
    </message>
    <message>
        <source>Blocks can use them again.</source>
        <translation>Blöcke können sie wieder nutzen.</translation>
    </message>
    <message>
        <source>Fail Boards…</source>
        <translation>Boards ausfallen lassen…</translation>
    </message>
    <message>
        <source>No block can use them, or pass through their midplane, until they are repaired.</source>
        <translation>Bis zur Reparatur kann kein Block sie nutzen oder durch ihre Midplane führen.</translation>
    </message>
    <message>
        <source>Fail C-nodes…</source>
        <translation>C-Nodes ausfallen lassen…</translation>
    </message>
    <message>
        <source>They stay out of use until their block is booted again.</source>
        <translation>Sie bleiben außer Betrieb, bis ihr Block neu gebootet wird.</translation>
    </message>
    <message>
        <source>Set I/O Nodes to Error…</source>
        <translation>I/O-Knoten auf Fehler setzen…</translation>
    </message>
    <message>
        <source>Their c-nodes become a block in error, and the rest of the midplane stays usable.</source>
        <translation>Ihre C-Nodes werden zu einem Block im Fehlerzustand; der Rest der Midplane bleibt nutzbar.</translation>
    </message>
    <message>
        <source>Free I/O Nodes…</source>
        <translation>I/O-Knoten freigeben…</translation>
    </message>
    <message>
        <source>Their blocks are freed, and any error is cleared.</source>
        <translation>Ihre Blöcke werden freigegeben, und Fehler werden gelöscht.</translation>
    </message>
    <message>
        <source>Go to Blocks</source>
        <translation>Zu den Blöcken</translation>
    </message>
    <message>
        <source>Blocks on %1</source>
        <translation>Blöcke auf %1</translation>
    </message>
    <message>
        <source>Cable</source>
        <translation>Kabel</translation>
    </message>
    <message>
        <source>Fail a Cable…</source>
        <translation>Kabel ausfallen lassen…</translation>
    </message>
    <message>
        <source>A cable is named by the midplane that it leaves, and its dimension.</source>
        <translation>Ein Kabel wird nach der Midplane, von der es ausgeht, und nach seiner Dimension benannt.</translation>
    </message>
    <message>
        <source>Repair a Cable…</source>
        <translation>Kabel reparieren…</translation>
    </message>
    <message>
        <source>Blocks can use it again.</source>
        <translation>Blöcke können es wieder nutzen.</translation>
    </message>
    <message>
        <source>The equivalent Slurm command</source>
        <translation>Der entsprechende Slurm-Befehl</translation>
    </message>
    <message>
        <source>Hold</source>
        <translation>Zurückhalten</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>Freigeben</translation>
    </message>
    <message>
        <source>Suspend</source>
        <translation>Anhalten</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>Bearbeiten…</translation>
    </message>
    <message numerus="yes">
        <source>Stop %n job(s), to run again from the beginning?</source>
        <translation>
            <numerusform>%n Job stoppen und von vorn laufen lassen?</numerusform>
            <numerusform>%n Jobs stoppen und von vorn laufen lassen?</numerusform>
        </translation>
    </message>
    <message>
        <source>Requeue…</source>
        <translation>Neu einreihen…</translation>
    </message>
    <message>
        <source>Requeue</source>
        <translation>Neu einreihen</translation>
    </message>
    <message>
        <source>Signal…</source>
        <translation>Signal…</translation>
    </message>
    <message>
        <source>Cancel…</source>
        <translation>Abbrechen…</translation>
    </message>
    <message numerus="yes">
        <source>Cancel %n job(s)?</source>
        <translation>
            <numerusform>%n Job abbrechen?</numerusform>
            <numerusform>%n Jobs abbrechen?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Cancel %n Job(s)</source>
        <translation>
            <numerusform>%n Job abbrechen</numerusform>
            <numerusform>%n Jobs abbrechen</numerusform>
        </translation>
    </message>
    <message>
        <source>The nodes of job %1</source>
        <translation>Die Knoten von Job %1</translation>
    </message>
    <message>
        <source>The nodes of %1 jobs</source>
        <translation>Die Knoten von %1 Jobs</translation>
    </message>
    <message>
        <source>Go to Nodes</source>
        <translation>Zu den Knoten</translation>
    </message>
    <message>
        <source>Go to Partition %1</source>
        <translation>Zu Partition %1</translation>
    </message>
    <message>
        <source>Go to Reservation %1</source>
        <translation>Zu Reservierung %1</translation>
    </message>
    <message>
        <source>Go to Partitions</source>
        <translation>Zu den Partitionen</translation>
    </message>
    <message>
        <source>Partitions with %1</source>
        <translation>Partitionen mit %1</translation>
    </message>
    <message>
        <source>Drain Its Nodes…</source>
        <translation>Knoten auf Drain setzen…</translation>
    </message>
    <message>
        <source>Drain…</source>
        <translation>Drain…</translation>
    </message>
    <message>
        <source>Resume Its Nodes</source>
        <translation>Knoten wieder aufnehmen</translation>
    </message>
    <message>
        <source>Undrain Its Nodes</source>
        <translation>Drain der Knoten aufheben</translation>
    </message>
    <message>
        <source>Undrain</source>
        <translation>Drain aufheben</translation>
    </message>
    <message>
        <source>Set Its Nodes Down…</source>
        <translation>Knoten auf Down setzen…</translation>
    </message>
    <message>
        <source>Set Down…</source>
        <translation>Auf Down setzen…</translation>
    </message>
    <message>
        <source>Make Its Nodes Idle…</source>
        <translation>Knoten auf Idle setzen…</translation>
    </message>
    <message>
        <source>Make Idle…</source>
        <translation>Auf Idle setzen…</translation>
    </message>
    <message>
        <source>Edit Its Nodes…</source>
        <translation>Knoten bearbeiten…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>Entfernen…</translation>
    </message>
    <message>
        <source>Set Up</source>
        <translation>Auf Up setzen</translation>
    </message>
    <message>
        <source>Set Down: Start No Jobs</source>
        <translation>Down: keine Jobs starten</translation>
    </message>
    <message>
        <source>Drain: Take No New Jobs</source>
        <translation>Drain: keine Jobs annehmen</translation>
    </message>
    <message>
        <source>Set Inactive: Do Neither</source>
        <translation>Inactive: weder noch</translation>
    </message>
    <message>
        <source>Jobs in partition %1</source>
        <translation>Jobs in Partition %1</translation>
    </message>
    <message>
        <source>The nodes of %1</source>
        <translation>Die Knoten von %1</translation>
    </message>
    <message>
        <source>Remove Reservation %1</source>
        <translation>Reservierung %1 entfernen</translation>
    </message>
    <message>
        <source>What it holds becomes free for any job.</source>
        <translation>Was sie belegt, wird für alle Jobs frei.</translation>
    </message>
    <message>
        <source>Jobs in reservation %1</source>
        <translation>Jobs in Reservierung %1</translation>
    </message>
    <message>
        <source>The nodes of reservation %1</source>
        <translation>Die Knoten der Reservierung %1</translation>
    </message>
    <message>
        <source>Partitions with nodes of reservation %1</source>
        <translation>Partitionen mit Knoten der Reservierung %1</translation>
    </message>
    <message>
        <source>Have Slurm read its configuration again? Changes made by command are undone, as its settings say. Toroid can&apos;t preview this.</source>
        <translation>Soll Slurm seine Konfiguration neu einlesen? Per Befehl vorgenommene Änderungen gehen je nach Einstellung verloren. Toroid kann dafür keine Vorschau zeigen.</translation>
    </message>
    <message>
        <source>Reconfigure</source>
        <translation>Neu konfigurieren</translation>
    </message>
    <message>
        <source>The configuration&apos;s files are read again from the disk.</source>
        <translation>Die Konfigurationsdateien werden neu vom Datenträger gelesen.</translation>
    </message>
    <message>
        <source>Forget the %1 of history before %2?

Its jobs, events and bookmarks are removed from the file, and can&apos;t be brought back.</source>
        <translation>Den Verlauf vor %2 löschen (%1)?

Seine Jobs, Ereignisse und Lesezeichen werden aus der Datei entfernt und lassen sich nicht wiederherstellen.</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>Löschen</translation>
    </message>
    <message>
        <source>Send this to %1?</source>
        <translation>Dies an %1 senden?</translation>
    </message>
    <message>
        <source>Leave Alone</source>
        <translation>Nichts ändern</translation>
    </message>
    <message>
        <source>Change Modes…</source>
        <translation>Modi ändern…</translation>
    </message>
    <message>
        <source>Reboot…</source>
        <translation>Neu starten…</translation>
    </message>
    <message>
        <source>Cancel Reboot</source>
        <translation>Neustart abbrechen</translation>
    </message>
    <message>
        <source>Power Up</source>
        <translation>Einschalten</translation>
    </message>
    <message>
        <source>Power Down</source>
        <translation>Ausschalten</translation>
    </message>
    <message>
        <source>Throttle Array…</source>
        <translation>Array drosseln…</translation>
    </message>
    <message>
        <source>Drain Front Ends</source>
        <translation>Frontends auf Drain setzen</translation>
    </message>
    <message>
        <source>Their jobs will finish, and new jobs go to the other front ends.</source>
        <translation>Ihre Jobs laufen zu Ende, neue gehen an die anderen Frontends.</translation>
    </message>
    <message>
        <source>Drain</source>
        <translation>Auf Drain setzen</translation>
    </message>
    <message>
        <source>Set Front Ends Down</source>
        <translation>Frontends auf Down setzen</translation>
    </message>
    <message>
        <source>Their jobs stop at once, and are requeued if they allow it.</source>
        <translation>Ihre Jobs werden sofort gestoppt und neu eingereiht, sofern sie das zulassen.</translation>
    </message>
    <message>
        <source>Set Down</source>
        <translation>Auf Down setzen</translation>
    </message>
    <message>
        <source>Its jobs stop, and it is dismantled. Removing a small block also removes the midplane&apos;s other small blocks.</source>
        <translation>Seine Jobs enden, und er wird abgebaut. Mit einem kleinen Block werden auch die anderen kleinen Blöcke der Midplane entfernt.</translation>
    </message>
    <message>
        <source>Mark Its Nodes as Failing…</source>
        <translation>Knoten als ausfallgefährdet markieren…</translation>
    </message>
    <message>
        <source>Mark as Failing…</source>
        <translation>Als ausfallgefährdet markieren…</translation>
    </message>
    <message>
        <source>All jobs together</source>
        <translation>Alle Jobs zusammen</translation>
    </message>
    <message>
        <source>Resources</source>
        <translation>Ressourcen</translation>
    </message>
    <message>
        <source>Running jobs</source>
        <translation>Laufende Jobs</translation>
    </message>
    <message>
        <source>Submitted jobs</source>
        <translation>Eingereichte Jobs</translation>
    </message>
    <message>
        <source>Budget in minutes</source>
        <translation>Budget in Minuten</translation>
    </message>
    <message>
        <source>Budget of run time</source>
        <translation>Laufzeitbudget</translation>
    </message>
    <message>
        <source>Each job</source>
        <translation>Jeder Job</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>Zeitlimit</translation>
    </message>
    <message>
        <source>Resources on a node</source>
        <translation>Ressourcen auf einem Knoten</translation>
    </message>
    <message>
        <source>Minutes of resources</source>
        <translation>Ressourcenminuten</translation>
    </message>
    <message>
        <source>Such as cpu=64,gres/gpu=8</source>
        <translation>Etwa cpu=64,gres/gpu=8</translation>
    </message>
    <message>
        <source>None of its own</source>
        <translation>Kein eigenes</translation>
    </message>
    <message>
        <source>It holds for each job.</source>
        <translation>Es gilt für jeden Job einzeln.</translation>
    </message>
    <message>
        <source>A change holds for everyone in this QOS.</source>
        <translation>Eine Änderung gilt für alle in dieser QOS.</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>Kein Limit</translation>
    </message>
    <message>
        <source>Change Limit…</source>
        <translation>Limit ändern…</translation>
    </message>
    <message>
        <source>A Limit of %1</source>
        <translation>Ein Limit von %1</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Ändern</translation>
    </message>
    <message>
        <source>Go to Its Jobs</source>
        <translation>Zu seinen Jobs</translation>
    </message>
    <message>
        <source>Shares and QOS</source>
        <translation>Anteile und QOS</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>%1 bearbeiten</translation>
    </message>
    <message>
        <source>Shares</source>
        <translation>Anteile</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>Default QOS</source>
        <translation>Standard-QOS</translation>
    </message>
    <message>
        <source>Running jobs of a user</source>
        <translation>Laufende Jobs eines Benutzers</translation>
    </message>
    <message>
        <source>Submitted jobs of a user</source>
        <translation>Eingereichte Jobs eines Benutzers</translation>
    </message>
    <message>
        <source>Remove %1?</source>
        <translation>%1 entfernen?</translation>
    </message>
    <message>
        <source>Jobs of %1</source>
        <translation>Jobs von %1</translation>
    </message>
    <message>
        <source>General</source>
        <translation>Allgemein</translation>
    </message>
    <message>
        <source>Each user or account</source>
        <translation>Jeder Benutzer oder Account</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>Usage factor</source>
        <translation>Nutzungsfaktor</translation>
    </message>
    <message>
        <source>Preempts</source>
        <translation>Verdrängt</translation>
    </message>
    <message>
        <source>Flags</source>
        <translation>Flags</translation>
    </message>
    <message>
        <source>Resources of a user</source>
        <translation>Ressourcen eines Benutzers</translation>
    </message>
    <message>
        <source>Resources of an account</source>
        <translation>Ressourcen eines Accounts</translation>
    </message>
    <message>
        <source>Running jobs of an account</source>
        <translation>Laufende Jobs eines Accounts</translation>
    </message>
    <message>
        <source>Edit QOS %1</source>
        <translation>QOS %1 bearbeiten</translation>
    </message>
    <message>
        <source>Remove QOS %1?</source>
        <translation>QOS %1 entfernen?</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Hinzufügen</translation>
    </message>
    <message>
        <source>Account…</source>
        <translation>Account…</translation>
    </message>
    <message>
        <source>Add an Account</source>
        <translation>Account hinzufügen</translation>
    </message>
    <message>
        <source>Parent</source>
        <translation>Übergeordneter Account</translation>
    </message>
    <message>
        <source>User…</source>
        <translation>Benutzer…</translation>
    </message>
    <message>
        <source>Add a User</source>
        <translation>Benutzer hinzufügen</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>QOS…</source>
        <translation>QOS…</translation>
    </message>
    <message>
        <source>Add a QOS</source>
        <translation>QOS hinzufügen</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>Anzeigen</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>Resume…</source>
        <translation>Wieder aufnehmen…</translation>
    </message>
    <message>
        <source>Return %1 to service?</source>
        <translation>%1 wieder in Betrieb nehmen?</translation>
    </message>
    <message>
        <source>Maintenance…</source>
        <translation>Wartung…</translation>
    </message>
    <message>
        <source>The script is %1&apos;s, and would run with your rights.</source>
        <translation>Das Skript gehört %1 und würde mit Ihren Rechten laufen.</translation>
    </message>
    <message>
        <source>Submit Again…</source>
        <translation>Erneut einreichen…</translation>
    </message>
    <message>
        <source>List Its Tasks</source>
        <translation>Seine Tasks auflisten</translation>
    </message>
    <message>
        <source>The tasks of array %1</source>
        <translation>Die Tasks von Array %1</translation>
    </message>
    <message>
        <source>Minutes of running jobs</source>
        <translation>Minuten laufender Jobs</translation>
    </message>
    <message numerus="yes">
        <source>%1 uses %2. The limit holds back %n job(s).</source>
        <translation>
            <numerusform>%1 nutzt %2. Das Limit blockiert %n Job.</numerusform>
            <numerusform>%1 nutzt %2. Das Limit blockiert %n Jobs.</numerusform>
        </translation>
    </message>
    <message>
        <source>Held back by %1</source>
        <translation>Blockiert durch %1</translation>
    </message>
    <message>
        <source>jobs keep failing</source>
        <translation>Jobs schlagen wiederholt fehl</translation>
    </message>
</context>
<context>
    <name>toroid::ClusterMenus</name>
    <message>
        <source>&amp;Campus: Shared Nodes and GPUs</source>
        <translation>&amp;Campus: geteilte Knoten und GPUs</translation>
    </message>
    <message>
        <source>152 nodes with arrays, accounts and reservations</source>
        <translation>152 Knoten mit Arrays, Accounts und Reservierungen</translation>
    </message>
    <message>
        <source>&amp;Mira: a Torus of 96 Midplanes</source>
        <translation>&amp;Mira: ein Torus aus 96 Midplanes</translation>
    </message>
    <message>
        <source>A BlueGene/Q whose jobs compete for cables</source>
        <translation>Eine BlueGene/Q, deren Jobs um Kabel konkurrieren</translation>
    </message>
    <message>
        <source>&amp;Sequoia: 192 Midplanes, with Sub-Blocks</source>
        <translation>&amp;Sequoia: 192 Midplanes, mit Sub-Blöcken</translation>
    </message>
    <message>
        <source>Small jobs that share the inside of a midplane</source>
        <translation>Kleine Jobs, die sich eine Midplane teilen</translation>
    </message>
    <message>
        <source>&amp;Rack: Fixed and Small Blocks</source>
        <translation>&amp;Rack: feste und kleine Blöcke</translation>
    </message>
    <message>
        <source>One rack, divided by its administrator</source>
        <translation>Ein Rack, vom Administrator aufgeteilt</translation>
    </message>
    <message>
        <source>&amp;Theta: 4,392 Knights Landing Nodes</source>
        <translation>&amp;Theta: 4.392 Knights-Landing-Knoten</translation>
    </message>
    <message>
        <source>Nodes that reboot into the modes jobs need</source>
        <translation>Knoten, die in die benötigten Modi booten</translation>
    </message>
    <message>
        <source>Ca&amp;pped: a Cluster Under a Power Cap</source>
        <translation>Ca&amp;pped: Cluster mit Leistungsgrenze</translation>
    </message>
    <message>
        <source>320 nodes whose jobs wait for watts</source>
        <translation>320 Knoten, deren Jobs auf Leistung warten</translation>
    </message>
    <message>
        <source>P&amp;E: Steps That Share Switch Windows</source>
        <translation>P&amp;E: Steps teilen sich Switch-Fenster</translation>
    </message>
    <message>
        <source>12 nodes whose steps wait for their adapters</source>
        <translation>12 Knoten, deren Steps auf Adapter warten</translation>
    </message>
    <message>
        <source>P&amp;ods: Boxes on a Torus of Nodes</source>
        <translation>P&amp;ods: Quader auf einem Knoten-Torus</translation>
    </message>
    <message>
        <source>128 nodes in a torus from topology.yaml</source>
        <translation>128 Knoten in einem Torus aus topology.yaml</translation>
    </message>
    <message>
        <source>&amp;Forget the Recent Files</source>
        <translation>&amp;Liste leeren</translation>
    </message>
    <message>
        <source>Te&amp;nsor: a Month on a GPU Cluster</source>
        <translation>Te&amp;nsor: ein Monat auf einem GPU-Cluster</translation>
    </message>
    <message>
        <source>512 nodes with limits, failures and reports</source>
        <translation>512 Knoten mit Limits, Ausfällen und Berichten</translation>
    </message>
</context>
<context>
    <name>toroid::ClusterTabs</name>
    <message>
        <source>offline</source>
        <translation>offline</translation>
    </message>
    <message>
        <source>imported</source>
        <translation>importiert</translation>
    </message>
    <message>
        <source>recorded</source>
        <translation>aufgezeichnet</translation>
    </message>
    <message>
        <source>live</source>
        <translation>live</translation>
    </message>
    <message>
        <source>local</source>
        <translation>lokal</translation>
    </message>
    <message>
        <source>emulated</source>
        <translation>emuliert</translation>
    </message>
    <message>
        <source>%1 busy</source>
        <translation>%1 belegt</translation>
    </message>
    <message numerus="yes">
        <source>%n out</source>
        <comment>nodes that are out of service</comment>
        <translation>
            <numerusform>%n außer Betrieb</numerusform>
            <numerusform>%n außer Betrieb</numerusform>
        </translation>
    </message>
    <message>
        <source>Open clusters</source>
        <translation>Geöffnete Cluster</translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation>%1  ·  %2</translation>
    </message>
</context>
<context>
    <name>toroid::CommandDialog</name>
    <message>
        <source>Fill in: %1.</source>
        <translation>Bitte ausfüllen: %1.</translation>
    </message>
    <message>
        <source>Nothing is changed yet.</source>
        <translation>Noch ist nichts geändert.</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
</context>
<context>
    <name>toroid::CommandPalette</name>
    <message>
        <source>Nothing matches.</source>
        <translation>Keine Treffer.</translation>
    </message>
    <message>
        <source>Command palette</source>
        <translation>Befehlspalette</translation>
    </message>
    <message>
        <source>An action, a page, an example or a recent file</source>
        <translation>Aktion, Seite, Beispiel oder zuletzt geöffnete Datei</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>Treffer</translation>
    </message>
</context>
<context>
    <name>toroid::ConcernList</name>
    <message>
        <source>%1 since %2</source>
        <translation>%1 (seit %2)</translation>
    </message>
    <message>
        <source>%1, for %2</source>
        <translation>%1 (seit %2)</translation>
    </message>
    <message>
        <source>Nothing needs attention.</source>
        <translation>Kein Handlungsbedarf.</translation>
    </message>
    <message numerus="yes">
        <source>%n more of these kinds. Type “attention” in the console to list them all.</source>
        <translation>
            <numerusform>%n weiterer Eintrag dieser Arten. „attention“ in der Konsole listet alle auf.</numerusform>
            <numerusform>%n weitere Einträge dieser Arten. „attention“ in der Konsole listet alle auf.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::ConfigurationPage</name>
    <message>
        <source>Error</source>
        <translation>Fehler</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>Warnung</translation>
    </message>
    <message>
        <source>Advice</source>
        <translation>Hinweis</translation>
    </message>
    <message>
        <source>Not modelled</source>
        <translation>Nicht modelliert</translation>
    </message>
    <message>
        <source>Save a Copy In</source>
        <translation>Kopie speichern in</translation>
    </message>
    <message>
        <source>%1, line %2</source>
        <translation>%1, Zeile %2</translation>
    </message>
    <message>
        <source>%1  ·  %2  ·  %3</source>
        <translation>%1  ·  %2  ·  %3</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1; %2</translation>
    </message>
    <message>
        <source>No problems found.</source>
        <translation>Keine Probleme gefunden.</translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>und %n mehr</numerusform>
            <numerusform>und %n weitere</numerusform>
        </translation>
    </message>
    <message>
        <source>The cluster runs with this text</source>
        <translation>Der Cluster läuft mit diesem Text</translation>
    </message>
    <message>
        <source>Edited; mend the errors to apply it</source>
        <translation>Bearbeitet; zum Anwenden die Fehler beheben</translation>
    </message>
    <message>
        <source>Edited, and not yet applied</source>
        <translation>Bearbeitet, noch nicht angewendet</translation>
    </message>
    <message>
        <source>Edited; an administrator can apply it, in the present</source>
        <translation>Bearbeitet; anwenden kann ein Administrator, in der Gegenwart</translation>
    </message>
    <message>
        <source>Written from what Slurm reports, so it can&apos;t be applied there; save a copy to try a change with it</source>
        <translation>Aus Slurms Angaben erzeugt und dort nicht anwendbar; speichern Sie eine Kopie, um damit eine Änderung zu testen</translation>
    </message>
    <message>
        <source>Saved as a copy</source>
        <translation>Als Kopie gespeichert</translation>
    </message>
    <message>
        <source>Not saved</source>
        <translation>Nicht gespeichert</translation>
    </message>
    <message>
        <source>Add a File</source>
        <translation>Datei hinzufügen</translation>
    </message>
    <message>
        <source>Its name, beside slurm.conf:</source>
        <translation>Name der Datei neben slurm.conf:</translation>
    </message>
    <message>
        <source>Revert?</source>
        <translation>Verwerfen?</translation>
    </message>
    <message>
        <source>Drop the edits in all files that aren&apos;t applied?</source>
        <translation>Die nicht angewendeten Änderungen in allen Dateien verwerfen?</translation>
    </message>
    <message>
        <source>The files on disk already have this text.</source>
        <translation>Die Dateien auf dem Datenträger enthalten diesen Text bereits.</translation>
    </message>
    <message>
        <source>Save the Configuration</source>
        <translation>Konfiguration speichern</translation>
    </message>
    <message numerus="yes">
        <source>Write %n File(s)</source>
        <translation>
            <numerusform>%n Datei schreiben</numerusform>
            <numerusform>%n Dateien schreiben</numerusform>
        </translation>
    </message>
    <message>
        <source>These files are written:</source>
        <translation>Diese Dateien werden geschrieben:</translation>
    </message>
    <message>
        <source>%1  (it has changed on disk, and those changes are lost)</source>
        <translation>%1  (wurde auf dem Datenträger geändert; diese Änderungen gehen verloren)</translation>
    </message>
    <message>
        <source>%1  (it replaces another file)</source>
        <translation>%1  (ersetzt eine andere Datei)</translation>
    </message>
    <message>
        <source>%1  (new)</source>
        <translation>%1  (neu)</translation>
    </message>
    <message>
        <source>Configuration</source>
        <translation>Konfiguration</translation>
    </message>
    <message>
        <source>Changes no schedule</source>
        <translation>Ändert keinen Zeitplan</translation>
    </message>
</context>
<context>
    <name>toroid::ConnectDialog</name>
    <message>
        <source>It has accounting.</source>
        <translation>Accounting ist eingerichtet.</translation>
    </message>
    <message>
        <source>It has no accounting, which Toroid doesn&apos;t need.</source>
        <translation>Accounting ist nicht eingerichtet; Toroid braucht es nicht.</translation>
    </message>
    <message>
        <source>%1 answers: Slurm %2 with %3. You are %4 there. %5</source>
        <translation>%1 antwortet: Slurm %2 mit %3. Sie sind dort %4. %5</translation>
    </message>
    <message>
        <source>A name, to have it remembered</source>
        <translation>Ein Name, um die Verbindung zu speichern</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>Verbinden</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>Testen</translation>
    </message>
    <message>
        <source>Record In</source>
        <translation>Aufzeichnen in</translation>
    </message>
    <message>
        <source>Asking the cluster…</source>
        <translation>Cluster wird abgefragt…</translation>
    </message>
    <message>
        <source>The present</source>
        <translation>Der Gegenwart</translation>
    </message>
    <message numerus="yes">
        <source>The last %n day(s), from slurmdbd</source>
        <translation>
            <numerusform>Dem letzten %n Tag, aus slurmdbd</numerusform>
            <numerusform>Den letzten %n Tagen, aus slurmdbd</numerusform>
        </translation>
    </message>
    <message>
        <source>Toroid runs Slurm&apos;s own commands, through your ssh if you name a host. Nothing is installed there. If ssh needs a password or a second factor, a dialog asks for it, and it is never stored.</source>
        <translation>Toroid führt Slurms eigene Befehle aus, über Ihr ssh, wenn Sie einen Host angeben. Dort wird nichts installiert. Braucht ssh ein Passwort oder einen zweiten Faktor, fragt ein Dialog danach; die Eingabe wird nie gespeichert.</translation>
    </message>
</context>
<context>
    <name>toroid::Console</name>
    <message numerus="yes">
        <source>… and %n more line(s); narrow the command, or run it with toroidctl</source>
        <translation>
            <numerusform>… und %n weitere Zeile; schränken Sie den Befehl ein oder führen Sie ihn mit toroidctl aus</numerusform>
            <numerusform>… und %n weitere Zeilen; schränken Sie den Befehl ein oder führen Sie ihn mit toroidctl aus</numerusform>
        </translation>
    </message>
    <message>
        <source>From here on, the cluster is %1.</source>
        <translation>Ab hier geht es um den Cluster %1.</translation>
    </message>
</context>
<context>
    <name>toroid::DiffDialog</name>
    <message>
        <source>The cluster is reconfigured with these changes. No file is written.</source>
        <translation>Der Cluster wird mit diesen Änderungen neu konfiguriert. Es wird keine Datei geschrieben.</translation>
    </message>
    <message>
        <source>It stops these jobs: %1</source>
        <translation>Dies stoppt folgende Jobs: %1</translation>
    </message>
    <message>
        <source>Apply the Changes</source>
        <translation>Änderungen anwenden</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Anwenden</translation>
    </message>
</context>
<context>
    <name>toroid::EditReview</name>
    <message>
        <source>Refused: %1</source>
        <translation>Abgelehnt: %1</translation>
    </message>
    <message>
        <source>Working out the effect on the jobs that wait…</source>
        <translation>Die Wirkung auf die wartenden Jobs wird berechnet…</translation>
    </message>
    <message>
        <source>No job is waiting.</source>
        <translation>Kein Job wartet.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln waiting job(s) would start later.</source>
        <translation>
            <numerusform>%Ln wartender Job würde später starten.</numerusform>
            <numerusform>%Ln wartende Jobs würden später starten.</numerusform>
        </translation>
    </message>
    <message>
        <source>No value will change</source>
        <translation>Kein Wert ändert sich</translation>
    </message>
    <message numerus="yes">
        <source>%1 value(s) will be restored</source>
        <translation>
            <numerusform>%1 Wert wird wiederhergestellt</numerusform>
            <numerusform>%1 Werte werden wiederhergestellt</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 value(s) will change</source>
        <translation>
            <numerusform>%1 Wert ändert sich</numerusform>
            <numerusform>%1 Werte ändern sich</numerusform>
        </translation>
    </message>
    <message>
        <source>And %1 more.</source>
        <translation>Und %1 weitere.</translation>
    </message>
    <message>
        <source>%1 → %2 W</source>
        <translation>%1 → %2 W</translation>
    </message>
    <message>
        <source>Draw</source>
        <translation>Aufnahme</translation>
    </message>
    <message>
        <source>Cap left</source>
        <translation>Rest bis zur Grenze</translation>
    </message>
    <message>
        <source>All idle</source>
        <translation>Alle frei</translation>
    </message>
    <message>
        <source>All busy</source>
        <translation>Alle belegt</translation>
    </message>
    <message>
        <source>The draw stays the same.</source>
        <translation>Die Aufnahme bleibt gleich.</translation>
    </message>
    <message>
        <source>The values changed in the meantime, so nothing was applied. Check them again.</source>
        <translation>Die Werte haben sich inzwischen geändert, daher wurde nichts übernommen. Prüfen Sie sie erneut.</translation>
    </message>
    <message numerus="yes">
        <source>This overwrites %Ln later change(s).</source>
        <translation>
            <numerusform>Das überschreibt %Ln spätere Änderung.</numerusform>
            <numerusform>Das überschreibt %Ln spätere Änderungen.</numerusform>
        </translation>
    </message>
    <message>
        <source>The idle nodes alone would exceed the cap of %1.</source>
        <translation>Schon die freien Knoten würden die Grenze von %1 überschreiten.</translation>
    </message>
    <message>
        <source>The draw would exceed the cap of %1. Running jobs go on.</source>
        <translation>Die Aufnahme würde die Grenze von %1 überschreiten. Laufende Jobs laufen weiter.</translation>
    </message>
    <message>
        <source>No job depends on these values.</source>
        <translation>Kein Job hängt von diesen Werten ab.</translation>
    </message>
    <message>
        <source>This undoes the edit that %1 made on %2.</source>
        <translation>Dies macht die Änderung von %1 vom %2 rückgängig.</translation>
    </message>
</context>
<context>
    <name>toroid::EntityEditor</name>
    <message>
        <source>Entity</source>
        <translation>Entität</translation>
    </message>
    <message>
        <source>%1, the root</source>
        <translation>%1, die Wurzel</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%1 in %2</translation>
    </message>
    <message>
        <source>A live layout follows the cluster, so its values can&apos;t be set.</source>
        <translation>Ein Live-Layout folgt dem Cluster; seine Werte lassen sich daher nicht setzen.</translation>
    </message>
    <message>
        <source>This layout has no values. Its file can give it some.</source>
        <translation>Dieses Layout hat keine Werte. Sie können in seiner Datei angegeben werden.</translation>
    </message>
    <message>
        <source>The past can&apos;t be changed. Now returns to the present.</source>
        <translation>Die Vergangenheit lässt sich nicht ändern. „Jetzt“ führt zurück zur Gegenwart.</translation>
    </message>
    <message>
        <source>Only an administrator can change these values.</source>
        <translation>Nur ein Administrator kann diese Werte ändern.</translation>
    </message>
    <message>
        <source>the sum of %1 below</source>
        <translation>die Summe von %1 darunter</translation>
    </message>
    <message>
        <source>the mean of %1 below</source>
        <translation>das Mittel von %1 darunter</translation>
    </message>
    <message>
        <source>the least %1 below</source>
        <translation>das Minimum von %1 darunter</translation>
    </message>
    <message>
        <source>the most %1 below</source>
        <translation>das Maximum von %1 darunter</translation>
    </message>
    <message>
        <source>the number of entities below</source>
        <translation>die Anzahl der Entitäten darunter</translation>
    </message>
    <message>
        <source>the sum of its parents&apos; %1</source>
        <translation>die Summe von %1 der Eltern</translation>
    </message>
    <message>
        <source>its share of its parents&apos; %1</source>
        <translation>der Anteil an %1 der Eltern</translation>
    </message>
    <message>
        <source>%1, a root</source>
        <translation>%1, eine Wurzel</translation>
    </message>
</context>
<context>
    <name>toroid::ExperimentDialog</name>
    <message>
        <source>What if, from %1?</source>
        <translation>Was wäre, wenn – ab %1?</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Choose a slurm.conf</source>
        <translation>slurm.conf auswählen</translation>
    </message>
    <message>
        <source>To the end of the history, %1 later</source>
        <translation>Bis zum Ende des Verlaufs, %1 später</translation>
    </message>
    <message>
        <source>For a day</source>
        <translation>Ein Tag</translation>
    </message>
    <message>
        <source>For a week</source>
        <translation>Eine Woche</translation>
    </message>
    <message>
        <source>Until every job has run</source>
        <translation>Bis alle Jobs gelaufen sind</translation>
    </message>
    <message>
        <source>One, or several with blanks between them</source>
        <translation>Einer oder mehrere, durch Leerzeichen getrennt</translation>
    </message>
    <message>
        <source>One or several, such as: %1</source>
        <translation>Einer oder mehrere, etwa: %1</translation>
    </message>
    <message>
        <source>Give values for a setting, commands, or another configuration. The cluster itself stays as it is.</source>
        <translation>Geben Sie Werte für eine Einstellung, Befehle oder eine andere Konfiguration an. Der Cluster selbst bleibt unverändert.</translation>
    </message>
    <message numerus="yes">
        <source>%n emulated run(s): one unchanged, to compare the others with.</source>
        <translation>
            <numerusform>%n emulierter Lauf: unverändert, zum Vergleich.</numerusform>
            <numerusform>%n emulierte Läufe: einer unverändert, zum Vergleich mit den anderen.</numerusform>
        </translation>
    </message>
    <message>
        <source>To run on a cluster, give values for a setting.</source>
        <translation>Geben Sie Werte für eine Einstellung an, um auf einem Cluster zu rechnen.</translation>
    </message>
</context>
<context>
    <name>toroid::ExperimentsPage</name>
    <message>
        <source>Choose Runs to Compare</source>
        <translation>Läufe zum Vergleich auswählen</translation>
    </message>
    <message>
        <source>Toroid files (*.toroid)</source>
        <translation>Toroid-Dateien (*.toroid)</translation>
    </message>
    <message>
        <source>Forking…</source>
        <translation>Wird abgezweigt…</translation>
    </message>
    <message numerus="yes">
        <source>Running %n fork(s)…</source>
        <translation>
            <numerusform>%n Zweig läuft…</numerusform>
            <numerusform>%n Zweige laufen…</numerusform>
        </translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>Wird verglichen…</translation>
    </message>
    <message numerus="yes">
        <source>%1, from %2 to %3. Waits are those of the %Ln job(s) that started in every run.</source>
        <translation>
            <numerusform>%1, von %2 bis %3. Die Wartezeiten gelten für %Ln Job, der in jedem Lauf gestartet ist.</numerusform>
            <numerusform>%1, von %2 bis %3. Die Wartezeiten gelten für die %Ln Jobs, die in jedem Lauf gestartet sind.</numerusform>
        </translation>
    </message>
    <message>
        <source>Select another run, to see who gains and who loses</source>
        <translation>Wählen Sie einen anderen Lauf, um zu sehen, wer gewinnt und wer verliert</translation>
    </message>
    <message>
        <source>Compare the Others with This Run</source>
        <translation>Die anderen mit diesem Lauf vergleichen</translation>
    </message>
    <message>
        <source>%1 jobs wait less than in %3, and %2 longer</source>
        <translation>%1 Jobs warten kürzer als in %3, %2 länger</translation>
    </message>
    <message>
        <source>Experiments</source>
        <translation>Experimente</translation>
    </message>
    <message>
        <source>Export the Comparison</source>
        <translation>Vergleich exportieren</translation>
    </message>
    <message>
        <source>Web pages (*.html)</source>
        <translation>Webseiten (*.html)</translation>
    </message>
</context>
<context>
    <name>toroid::ExtractDialog</name>
    <message>
        <source>The cluster at %1</source>
        <translation>Der Cluster, Stand %1</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Scripts, paths, comments, reasons and the configuration&apos;s text are left out. The names of nodes, partitions, QOS, features and licences stay.</source>
        <translation>Skripte, Pfade, Kommentare, Gründe und der Text der Konfiguration werden weggelassen. Die Namen von Knoten, Partitionen, QOS, Features und Lizenzen bleiben.</translation>
    </message>
    <message>
        <source>The file has the configuration&apos;s text and the jobs&apos; scripts. It never has their environments.</source>
        <translation>Die Datei enthält den Text der Konfiguration und die Skripte der Jobs, aber nie deren Umgebungsvariablen.</translation>
    </message>
</context>
<context>
    <name>toroid::FeaturesPage</name>
    <message>
        <source>%1, %2 selected</source>
        <translation>%1, %2 ausgewählt</translation>
    </message>
    <message>
        <source>Reboots the selected nodes into other modes</source>
        <translation>Startet die ausgewählten Knoten in anderen Modi neu</translation>
    </message>
    <message>
        <source>An administrator can change modes, in the present</source>
        <translation>Modi ändern kann ein Administrator, in der Gegenwart</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Features</translation>
    </message>
    <message>
        <source>Copy Host List</source>
        <translation>Hostliste kopieren</translation>
    </message>
</context>
<context>
    <name>toroid::FileActions</name>
    <message>
        <source>Open a Cluster</source>
        <translation>Cluster öffnen</translation>
    </message>
    <message>
        <source>Toroid files (*.toroid);;All files (*)</source>
        <translation>Toroid-Dateien (*.toroid);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Choose a slurm.conf</source>
        <translation>slurm.conf auswählen</translation>
    </message>
    <message>
        <source>Slurm configurations (*.conf);;All files (*)</source>
        <translation>Slurm-Konfigurationen (*.conf);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Save the Cluster As</source>
        <translation>Cluster speichern unter</translation>
    </message>
    <message>
        <source>Toroid files (*.toroid)</source>
        <translation>Toroid-Dateien (*.toroid)</translation>
    </message>
    <message>
        <source>Drop the Edits?</source>
        <translation>Änderungen verwerfen?</translation>
    </message>
    <message>
        <source>The configuration has edits that are neither applied nor saved.</source>
        <translation>Die Konfiguration enthält Änderungen, die weder angewendet noch gespeichert sind.</translation>
    </message>
    <message>
        <source>Save the Cluster?</source>
        <translation>Cluster speichern?</translation>
    </message>
    <message>
        <source>This cluster exists only in memory. Save it, with the changes that you have made?</source>
        <translation>Dieser Cluster existiert nur im Arbeitsspeicher. Soll er mit Ihren Änderungen gespeichert werden?</translation>
    </message>
</context>
<context>
    <name>toroid::FormController</name>
    <message>
        <source>This should stop no job.</source>
        <translation>Dies sollte keinen Job stoppen.</translation>
    </message>
    <message>
        <source>This is accepted, and stops no job.</source>
        <translation>Dies wird angenommen und stoppt keinen Job.</translation>
    </message>
    <message>
        <source>This stops these jobs:
%1</source>
        <translation>Dies stoppt folgende Jobs:
%1</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>Entsperren</translation>
    </message>
    <message>
        <source>This is a preview. To send it, choose Unlock.</source>
        <translation>Dies ist eine Vorschau. Zum Senden wählen Sie „Entsperren“.</translation>
    </message>
</context>
<context>
    <name>toroid::FreeBlockCard</name>
    <message>
        <source>Largest block that could start now</source>
        <translation>Größter sofort startbarer Block</translation>
    </message>
    <message>
        <source>For a short job at the head of the queue. Click to select it.</source>
        <translation>Für einen kurzen Job am Anfang der Warteschlange. Zum Auswählen klicken.</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keiner</translation>
    </message>
</context>
<context>
    <name>toroid::FrontEndsModel</name>
    <message>
        <source>Front end</source>
        <translation>Frontend</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Since</source>
        <translation>Seit</translation>
    </message>
    <message>
        <source>Set by</source>
        <translation>Gesetzt von</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Job ids</source>
        <translation>Job-IDs</translation>
    </message>
</context>
<context>
    <name>toroid::FrontEndsPage</name>
    <message>
        <source>Front Ends</source>
        <translation>Frontends</translation>
    </message>
    <message>
        <source>The configuration has no front ends.</source>
        <translation>Die Konfiguration hat keine Frontends.</translation>
    </message>
</context>
<context>
    <name>toroid::HistoryExport</name>
    <message>
        <source>Jobs as CSV</source>
        <translation>Jobs als CSV</translation>
    </message>
    <message>
        <source>Jobs as SWF</source>
        <translation>Jobs als SWF</translation>
    </message>
    <message>
        <source>Charts as PNG</source>
        <translation>Diagramme als PNG</translation>
    </message>
    <message>
        <source>Charts as PDF</source>
        <translation>Diagramme als PDF</translation>
    </message>
    <message>
        <source>One-Page Report</source>
        <translation>Bericht auf einer Seite</translation>
    </message>
    <message>
        <source>%1. %2.</source>
        <translation>%1. %2.</translation>
    </message>
    <message>
        <source>As it was recorded</source>
        <translation>Wie aufgezeichnet</translation>
    </message>
    <message>
        <source>Text: %1</source>
        <translation>Text: %1</translation>
    </message>
    <message>
        <source>User: %1</source>
        <translation>Benutzer: %1</translation>
    </message>
    <message>
        <source>Account: %1</source>
        <translation>Account: %1</translation>
    </message>
    <message>
        <source>Partition: %1</source>
        <translation>Partition: %1</translation>
    </message>
    <message>
        <source>State: %1</source>
        <translation>Zustand: %1</translation>
    </message>
    <message>
        <source>Jobs that ended from %1 to %2.</source>
        <translation>Jobs, die zwischen %1 und %2 endeten.</translation>
    </message>
    <message>
        <source>The jobs are filtered (%1); utilisation and the queue are the whole cluster&apos;s.</source>
        <translation>Die Jobs sind gefiltert (%1); Auslastung und Warteschlange gelten für den ganzen Cluster.</translation>
    </message>
    <message>
        <source>The cluster is emulated.</source>
        <translation>Der Cluster ist emuliert.</translation>
    </message>
    <message>
        <source>Saved as %1</source>
        <translation>Gespeichert als %1</translation>
    </message>
    <message>
        <source>%1 can&apos;t be written: %2</source>
        <translation>%1 kann nicht geschrieben werden: %2</translation>
    </message>
</context>
<context>
    <name>toroid::HistoryPage</name>
    <message>
        <source>%1…</source>
        <translation>%1…</translation>
    </message>
    <message>
        <source>Nothing differs between the two moments. Choose a longer span, or a bookmark.</source>
        <translation>Zwischen den beiden Zeitpunkten gibt es keinen Unterschied. Wählen Sie einen längeren Zeitraum oder ein Lesezeichen.</translation>
    </message>
    <message>
        <source>Nothing is found up to the moment on the time bar. Choose a longer span or a later moment, or clear the search.</source>
        <translation>Bis zum Zeitpunkt in der Zeitleiste wurde nichts gefunden. Wählen Sie einen längeren Zeitraum oder einen späteren Zeitpunkt, oder leeren Sie die Suche.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln finished job(s). Double-click one to go to its start.</source>
        <translation>
            <numerusform>%Ln beendeter Job. Ein Doppelklick springt zu seinem Start.</numerusform>
            <numerusform>%Ln beendete Jobs. Ein Doppelklick springt zum Start des Jobs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Only %Ln row(s) are shown. Search, or choose a shorter span, for the others.</source>
        <translation>
            <numerusform>Nur %Ln Zeile wird angezeigt. Die übrigen finden Sie per Suche oder mit einem kürzeren Zeitraum.</numerusform>
            <numerusform>Nur %Ln Zeilen werden angezeigt. Die übrigen finden Sie per Suche oder mit einem kürzeren Zeitraum.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln difference(s).</source>
        <translation>
            <numerusform>%Ln Unterschied.</numerusform>
            <numerusform>%Ln Unterschiede.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s). Double-click one to go to its moment.</source>
        <translation>
            <numerusform>%Ln Zeile. Ein Doppelklick springt zu ihrem Zeitpunkt.</numerusform>
            <numerusform>%Ln Zeilen. Ein Doppelklick springt zum Zeitpunkt der Zeile.</numerusform>
        </translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
</context>
<context>
    <name>toroid::ImpactLabel</name>
    <message>
        <source>The effect on waiting jobs</source>
        <translation>Die Auswirkung auf wartende Jobs</translation>
    </message>
    <message>
        <source>Working out the effect on the jobs that wait…</source>
        <translation>Auswirkung auf wartende Jobs wird berechnet…</translation>
    </message>
    <message>
        <source>No waiting job would start later.</source>
        <translation>Kein wartender Job würde später starten.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln waiting job(s) would start later, if all run to their limits:</source>
        <translation>
            <numerusform>%Ln wartender Job würde später starten, wenn alle ihr Limit ausschöpfen:</numerusform>
            <numerusform>%Ln wartende Jobs würden später starten, wenn alle ihr Limit ausschöpfen:</numerusform>
        </translation>
    </message>
    <message>
        <source>at least %1 later</source>
        <translation>mindestens %1 später</translation>
    </message>
    <message>
        <source>%1 later</source>
        <translation>%1 später</translation>
    </message>
    <message>
        <source>%1 (%2, %3): %4</source>
        <translation>%1 (%2, %3): %4</translation>
    </message>
    <message>
        <source>can&apos;t start until this is undone</source>
        <translation>kann nicht starten, bis dies rückgängig gemacht wird</translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s) would start earlier:</source>
        <translation>
            <numerusform>%Ln Job würde früher starten:</numerusform>
            <numerusform>%Ln Jobs würden früher starten:</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 earlier</source>
        <translation>%1 früher</translation>
    </message>
    <message>
        <source>at least %1 earlier</source>
        <translation>mindestens %1 früher</translation>
    </message>
    <message>
        <source>can&apos;t start without this</source>
        <translation>kann ohne diese Änderung nicht starten</translation>
    </message>
    <message>
        <source>%1; and %2 more</source>
        <translation>%1; und %2 weitere</translation>
    </message>
    <message numerus="yes">
        <source>%Ln waiting job(s) may start earlier or later: the preview ran out of time after looking %1 ahead.</source>
        <translation>
            <numerusform>%Ln wartender Job startet vielleicht früher oder später: Die Zeit der Vorschau reichte nur für %1 im Voraus.</numerusform>
            <numerusform>%Ln wartende Jobs starten vielleicht früher oder später: Die Zeit der Vorschau reichte nur für %1 im Voraus.</numerusform>
        </translation>
    </message>
    <message>
        <source>No other waiting job would start later.</source>
        <translation>Kein anderer wartender Job würde später starten.</translation>
    </message>
</context>
<context>
    <name>toroid::ImportDialog</name>
    <message>
        <source>Job id</source>
        <translation>Job-ID</translation>
    </message>
    <message>
        <source>Submit time</source>
        <translation>Einreichzeit</translation>
    </message>
    <message>
        <source>Start time</source>
        <translation>Startzeit</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>Wartezeit</translation>
    </message>
    <message>
        <source>End time</source>
        <translation>Endzeit</translation>
    </message>
    <message>
        <source>Run time</source>
        <translation>Laufzeit</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>CPUs</source>
        <translation>CPUs</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>Zeitlimit</translation>
    </message>
    <message>
        <source>Time limit in minutes</source>
        <translation>Zeitlimit in Minuten</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Job name</source>
        <translation>Jobname</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>Node list</source>
        <translation>Knotenliste</translation>
    </message>
    <message>
        <source>Eligible time</source>
        <translation>Startberechtigt ab</translation>
    </message>
    <message>
        <source>Exit code</source>
        <translation>Exit-Code</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>Reservation</source>
        <translation>Reservierung</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>Kommentar</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>TRES</source>
        <translation>TRES</translation>
    </message>
    <message>
        <source>Flags</source>
        <translation>Flags</translation>
    </message>
    <message>
        <source>Raw job id</source>
        <translation>Rohe Job-ID</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>Cluster</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>Importieren</translation>
    </message>
    <message>
        <source>This computer&apos;s zone, %1</source>
        <translation>Zeitzone dieses Rechners, %1</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>Spalte</translation>
    </message>
    <message>
        <source>Its first value</source>
        <translation>Erster Wert</translation>
    </message>
    <message>
        <source>Means</source>
        <translation>Bedeutung</translation>
    </message>
    <message>
        <source>Choose a List of Jobs</source>
        <translation>Jobliste auswählen</translation>
    </message>
    <message>
        <source>Choose a slurm.conf</source>
        <translation>slurm.conf auswählen</translation>
    </message>
    <message>
        <source>Import Into</source>
        <translation>Importieren in</translation>
    </message>
    <message>
        <source>Check what the columns are taken to mean. Jobs that the file has already are not added again.</source>
        <translation>Prüfen Sie, wie die Spalten gedeutet werden. Jobs, die die Datei schon enthält, werden nicht erneut hinzugefügt.</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>Nichts</translation>
    </message>
    <message>
        <source>Importing…</source>
        <translation>Wird importiert…</translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s) added; the file has %1. The machine is %2.</source>
        <translation>
            <numerusform>%Ln Job hinzugefügt; die Datei enthält %1. Maschine: %2.</numerusform>
            <numerusform>%Ln Jobs hinzugefügt; die Datei enthält %1. Maschine: %2.</numerusform>
        </translation>
    </message>
    <message>
        <source>inferred: %1</source>
        <translation>%1 (abgeleitet)</translation>
    </message>
    <message numerus="yes">
        <source>%n skipped: %1</source>
        <translation>
            <numerusform>%n übersprungen: %1</numerusform>
            <numerusform>%n übersprungen: %1</numerusform>
        </translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>CPU time</source>
        <translation>CPU-Zeit</translation>
    </message>
    <message>
        <source>Requested CPUs</source>
        <translation>Angeforderte CPUs</translation>
    </message>
    <message>
        <source>Requested TRES</source>
        <translation>Angeforderte TRES</translation>
    </message>
    <message>
        <source>Wait since eligible</source>
        <translation>Wartezeit seit Startberechtigung</translation>
    </message>
    <message>
        <source>Constraints</source>
        <translation>Constraints</translation>
    </message>
    <message>
        <source>Submit line</source>
        <translation>Einreichungszeile</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>GRES</source>
        <translation>GRES</translation>
    </message>
    <message>
        <source>Requested GRES</source>
        <translation>Angeforderte GRES</translation>
    </message>
    <message>
        <source>Peak memory</source>
        <translation>Höchster Speicherbedarf</translation>
    </message>
    <message>
        <source>Tasks</source>
        <translation>Tasks</translation>
    </message>
    <message>
        <source>Choose a file, or drop one on the window. From Slurm:
sacct -a -D -P -S 2024-01-01 -o ALL &gt; jobs.txt</source>
        <translation>Wählen Sie eine Datei, oder ziehen Sie eine auf das Fenster. Aus Slurm:
sacct -a -D -P -S 2024-01-01 -o ALL &gt; jobs.txt</translation>
    </message>
    <message>
        <source>This is an SWF trace or a list from sacctmgr, whose columns need no choosing.</source>
        <translation>Dies ist ein SWF-Trace oder eine Liste von sacctmgr; die Spalten müssen nicht gewählt werden.</translation>
    </message>
</context>
<context>
    <name>toroid::Inspector</name>
    <message>
        <source>Show %1</source>
        <translation>%1 anzeigen</translation>
    </message>
    <message>
        <source>Go to its start</source>
        <translation>Zum Start springen</translation>
    </message>
    <message>
        <source>More</source>
        <translation>Mehr</translation>
    </message>
</context>
<context>
    <name>toroid::JobsModel</name>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Priority</source>
        <translation>Priorität</translation>
    </message>
    <message>
        <source>CPUs</source>
        <translation>CPUs</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>Speicher</translation>
    </message>
    <message>
        <source>GRES</source>
        <translation>GRES</translation>
    </message>
    <message>
        <source>Submitted</source>
        <translation>Eingereicht</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>Wartezeit</translation>
    </message>
    <message>
        <source>Ran</source>
        <translation>Laufzeit</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>Limit</translation>
    </message>
    <message>
        <source>Reservation</source>
        <translation>Reservierung</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>Kommentar</translation>
    </message>
    <message>
        <source>Nodes or reason</source>
        <translation>Knoten oder Grund</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
</context>
<context>
    <name>toroid::JobsPage</name>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>Active</source>
        <translation>Aktiv</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Laufend</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>Suspended</source>
        <translation>Angehalten</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>Beendet</translation>
    </message>
    <message>
        <source>There are no such jobs at this moment.
Submit one, or move the time bar.</source>
        <translation>Zu diesem Zeitpunkt gibt es keine solchen Jobs.
Reichen Sie einen ein oder bewegen Sie die Zeitleiste.</translation>
    </message>
    <message>
        <source>the last %1</source>
        <translation>die letzten %1</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>The tasks of array %1</source>
        <translation>Die Tasks von Array %1</translation>
    </message>
    <message>
        <source>No job has failed up to this moment.</source>
        <translation>Bis zu diesem Zeitpunkt ist kein Job fehlgeschlagen.</translation>
    </message>
    <message>
        <source>No job has finished up to this moment.</source>
        <translation>Bis zu diesem Zeitpunkt wurde kein Job beendet.</translation>
    </message>
</context>
<context>
    <name>toroid::LayoutTree</name>
    <message>
        <source>Priority %1</source>
        <translation>Priorität %1</translation>
    </message>
    <message numerus="yes">
        <source>%1 entities</source>
        <translation>
            <numerusform>%1 Entität</numerusform>
            <numerusform>%1 Entitäten</numerusform>
        </translation>
    </message>
    <message>
        <source>Depth %1</source>
        <translation>Tiefe %1</translation>
    </message>
    <message>
        <source>Fan-out %1</source>
        <translation>Fan-out %1</translation>
    </message>
    <message>
        <source>Live, from %1</source>
        <translation>Live, aus %1</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>%1 gefunden</translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation>%1  ·  %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 und %2 weitere</translation>
    </message>
    <message>
        <source>link</source>
        <translation>Verbindung</translation>
    </message>
    <message>
        <source>will change</source>
        <translation>ändert sich</translation>
    </message>
    <message>
        <source>job %1</source>
        <translation>Job %1</translation>
    </message>
    <message>
        <source>Preview of %1. Nothing has changed yet.</source>
        <translation>Vorschau für %1. Noch ist nichts geändert.</translation>
    </message>
    <message>
        <source>Leaves: %1</source>
        <translation>Blätter: %1</translation>
    </message>
    <message>
        <source>Shared by %1</source>
        <translation>Gehört zu %1</translation>
    </message>
    <message>
        <source>Linked to %1</source>
        <translation>Verbunden mit %1</translation>
    </message>
</context>
<context>
    <name>toroid::LayoutsPage</name>
    <message>
        <source>Type</source>
        <translation>Typ</translation>
    </message>
    <message>
        <source>Layouts</source>
        <translation>Layouts</translation>
    </message>
</context>
<context>
    <name>toroid::LivePanel</name>
    <message>
        <source>Every %1</source>
        <translation>Alle %1</translation>
    </message>
    <message>
        <source>Data is %1 old; Slurm is slow</source>
        <translation>Daten sind %1 alt; Slurm ist langsam</translation>
    </message>
    <message>
        <source>Data is %1 old; reconnecting</source>
        <translation>Daten sind %1 alt; neuer Versuch läuft</translation>
    </message>
    <message>
        <source>Last polled %1, as %2. F5 polls at once.
</source>
        <translation>Zuletzt abgefragt: %1, als %2. F5 fragt sofort ab.
</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>Sperren</translation>
    </message>
    <message>
        <source>Unlock</source>
        <translation>Entsperren</translation>
    </message>
    <message>
        <source>Administrative commands are sent to the cluster, and Slurm&apos;s permissions decide.</source>
        <translation>Administrative Befehle werden an den Cluster gesendet; es gelten Slurms Berechtigungen.</translation>
    </message>
    <message>
        <source>Only your own jobs can be changed. Unlock to administer the cluster.</source>
        <translation>Nur Ihre eigenen Jobs lassen sich ändern. Zum Verwalten des Clusters entsperren.</translation>
    </message>
    <message>
        <source>The cluster can&apos;t be reached, and is tried again by itself: %1</source>
        <translation>Der Cluster ist nicht erreichbar; es wird automatisch erneut versucht: %1</translation>
    </message>
    <message>
        <source>Log In Again</source>
        <translation>Erneut anmelden</translation>
    </message>
    <message>
        <source>Data is %1 old; login refused</source>
        <translation>Daten sind %1 alt; Anmeldung abgelehnt</translation>
    </message>
    <message>
        <source>Toroid has stopped logging in, so that your account isn&apos;t banned. Log in with “ssh -M %1” in a terminal, and it goes on: %2</source>
        <translation>Toroid meldet sich nicht mehr an, damit Ihr Konto nicht gesperrt wird. Melden Sie sich in einem Terminal mit „ssh -M %1“ an, dann geht es weiter: %2</translation>
    </message>
    <message>
        <source>Toroid has stopped logging in, so that your account isn&apos;t banned. Choose Log In Again once ssh lets you in: %1</source>
        <translation>Toroid meldet sich nicht mehr an, damit Ihr Konto nicht gesperrt wird. Wählen Sie „Erneut anmelden“, sobald ssh Sie wieder einlässt: %1</translation>
    </message>
</context>
<context>
    <name>toroid::LoadChart</name>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1 am %2</translation>
    </message>
    <message>
        <source>mean %1</source>
        <translation>Mittel %1</translation>
    </message>
    <message>
        <source>No time has passed yet</source>
        <translation>Es ist noch keine Zeit vergangen</translation>
    </message>
</context>
<context>
    <name>toroid::MachinePage</name>
    <message>
        <source>Three dimensions need OpenGL 3, which this display doesn&apos;t offer</source>
        <translation>3D benötigt OpenGL 3, das dieses Display nicht bietet</translation>
    </message>
    <message>
        <source>Drag to orbit, right-drag to pan, and turn the wheel to zoom. This undoes all three.</source>
        <translation>Ziehen dreht, Ziehen mit der rechten Taste verschiebt, das Mausrad zoomt. Dies setzt alle drei zurück.</translation>
    </message>
    <message>
        <source>Fit the map to the window</source>
        <translation>Karte ins Fenster einpassen</translation>
    </message>
    <message>
        <source>%1 (flat)</source>
        <translation>%1 (flach)</translation>
    </message>
    <message>
        <source>%1 (tree)</source>
        <translation>%1 (Baum)</translation>
    </message>
    <message>
        <source>%1 (blocks)</source>
        <translation>%1 (Blöcke)</translation>
    </message>
    <message>
        <source>%1 (rings)</source>
        <translation>%1 (Ringe)</translation>
    </message>
    <message>
        <source>%1 (torus)</source>
        <translation>%1 (Torus)</translation>
    </message>
    <message>
        <source>‹ %1</source>
        <translation>‹ %1</translation>
    </message>
    <message>
        <source>Torus</source>
        <translation>Torus</translation>
    </message>
    <message>
        <source>Node board %1</source>
        <translation>Nodeboard %1</translation>
    </message>
    <message>
        <source>Machine</source>
        <translation>Maschine</translation>
    </message>
    <message>
        <source>No slice</source>
        <translation>Kein Schnitt</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>Modus</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>Last</translation>
    </message>
    <message>
        <source>GPUs</source>
        <translation>GPUs</translation>
    </message>
    <message>
        <source>Three dimensions would be too slow on a remote display</source>
        <translation>Drei Dimensionen wären auf einer entfernten Anzeige zu langsam</translation>
    </message>
</context>
<context>
    <name>toroid::MainWindow</name>
    <message>
        <source>Select a job, a node or a reservation first</source>
        <translation>Zuerst einen Job, einen Knoten oder eine Reservierung auswählen</translation>
    </message>
    <message>
        <source>Nodes %1</source>
        <translation>Knoten %1</translation>
    </message>
    <message>
        <source>Jobs of %1</source>
        <translation>Jobs von %1</translation>
    </message>
    <message>
        <source>%1 (not saved)</source>
        <translation>%1 (nicht gespeichert)</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>REPLAY</source>
        <translation>RÜCKBLICK</translation>
    </message>
    <message>
        <source>A recorded moment, which can&apos;t be changed. Now returns to the present.</source>
        <translation>Ein aufgezeichneter Zeitpunkt, der sich nicht ändern lässt. „Jetzt“ führt zurück zur Gegenwart.</translation>
    </message>
    <message>
        <source>IMPORTED</source>
        <translation>IMPORTIERT</translation>
    </message>
    <message>
        <source>RECORDED</source>
        <translation>AUFGEZEICHNET</translation>
    </message>
    <message>
        <source>What really happened, which can&apos;t be changed. Try a Change forks it.</source>
        <translation>Was wirklich geschah und sich nicht ändern lässt. „Änderung testen“ zweigt davon ab.</translation>
    </message>
    <message>
        <source>LIVE</source>
        <translation>LIVE</translation>
    </message>
    <message>
        <source>A real cluster. Commands and forms go to its Slurm.</source>
        <translation>Ein echter Cluster. Befehle und Formulare gehen an sein Slurm.</translation>
    </message>
    <message>
        <source>OFFLINE</source>
        <translation>OFFLINE</translation>
    </message>
    <message>
        <source>The cluster can&apos;t be reached. This is how it was last seen.</source>
        <translation>Der Cluster ist nicht erreichbar. Dies ist der letzte bekannte Stand.</translation>
    </message>
    <message>
        <source>EMULATED</source>
        <translation>EMULIERT</translation>
    </message>
    <message>
        <source>Time is virtual, and no job is really executed.</source>
        <translation>Die Zeit ist virtuell, und kein Job wird wirklich ausgeführt.</translation>
    </message>
    <message>
        <source>LOCAL</source>
        <translation>LOKAL</translation>
    </message>
    <message>
        <source>Jobs really run on this computer, and go on when the window is closed.</source>
        <translation>Jobs laufen wirklich auf diesem Rechner, auch nach dem Schließen des Fensters.</translation>
    </message>
    <message>
        <source>STOPPED</source>
        <translation>GESTOPPT</translation>
    </message>
    <message>
        <source>Nothing runs this cluster, so it is read-only. File &gt; Run Jobs on This Computer starts it.</source>
        <translation>Dieser Cluster läuft nicht und ist daher schreibgeschützt. „Datei &gt; Jobs auf diesem Rechner ausführen“ startet ihn.</translation>
    </message>
    <message>
        <source>About Toroid</source>
        <translation>Über Toroid</translation>
    </message>
    <message>
        <source>Toroid %1
A workbench for Slurm-style clusters.

It is free software under version 3 of the GNU General Public License, and comes with no warranty.</source>
        <translation>Toroid %1
Eine Arbeitsumgebung für Cluster nach Art von Slurm.

Toroid ist freie Software unter Version 3 der GNU General Public License und wird ohne Gewährleistung bereitgestellt.</translation>
    </message>
</context>
<context>
    <name>toroid::MaintenanceDialog</name>
    <message>
        <source>Maintenance of %1</source>
        <translation>Wartung von %1</translation>
    </message>
    <message>
        <source>Drain</source>
        <translation>Auf Drain setzen</translation>
    </message>
    <message>
        <source>Return %1 to service?</source>
        <translation>%1 wieder in Betrieb nehmen?</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Wieder aufnehmen</translation>
    </message>
    <message>
        <source>The rolling reboot has stopped with the change of cluster. Not yet begun: %1</source>
        <translation>Der gestaffelte Neustart wurde mit dem Wechsel des Clusters gestoppt. Noch nicht begonnen: %1</translation>
    </message>
    <message>
        <source>Stop the Reboots?</source>
        <translation>Neustarts stoppen?</translation>
    </message>
    <message numerus="yes">
        <source>Closing sends no further batch, and %n node(s) haven&apos;t had their turn.</source>
        <translation>
            <numerusform>Nach dem Schließen wird keine weitere Staffel gesendet, und %n Knoten war noch nicht an der Reihe.</numerusform>
            <numerusform>Nach dem Schließen wird keine weitere Staffel gesendet, und %n Knoten waren noch nicht an der Reihe.</numerusform>
        </translation>
    </message>
    <message>
        <source>Reboot the Nodes?</source>
        <translation>Knoten neu starten?</translation>
    </message>
    <message numerus="yes">
        <source>Reboot %n node(s), each once its jobs have ended?</source>
        <translation>
            <numerusform>%n Knoten neu starten, sobald seine Jobs beendet sind?</numerusform>
            <numerusform>%n Knoten neu starten, jeden, sobald seine Jobs beendet sind?</numerusform>
        </translation>
    </message>
    <message>
        <source>Rebooted</source>
        <translation>Neu gestartet</translation>
    </message>
    <message>
        <source>In service</source>
        <translation>In Betrieb</translation>
    </message>
    <message>
        <source>Draining</source>
        <translation>Draining</translation>
    </message>
    <message>
        <source>Drained</source>
        <translation>Drained</translation>
    </message>
    <message>
        <source>Reboot pending</source>
        <translation>Neustart ausstehend</translation>
    </message>
    <message>
        <source>Rebooting</source>
        <translation>Im Neustart</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>Down</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>Jetzt</translation>
    </message>
    <message>
        <source>%1, in %2</source>
        <translation>%1, in %2</translation>
    </message>
    <message>
        <source>Not known</source>
        <translation>Unbekannt</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>Free at the latest</source>
        <translation>Spätestens frei</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>Pause the Re&amp;boots</source>
        <translation>&amp;Neustarts pausieren</translation>
    </message>
    <message>
        <source>Go On Re&amp;booting</source>
        <translation>&amp;Neustarts fortsetzen</translation>
    </message>
    <message>
        <source>Re&amp;boot in Batches</source>
        <translation>Gestaffelt &amp;neu starten</translation>
    </message>
    <message>
        <source>This cluster has no RebootProgram.</source>
        <translation>Dieser Cluster hat kein RebootProgram.</translation>
    </message>
    <message>
        <source>Rebooted: %1. Under way: %2. Waiting for their turn: %3.</source>
        <translation>Neu gestartet: %1. Im Gange: %2. Noch nicht an der Reihe: %3.</translation>
    </message>
    <message>
        <source>Left out, as they are out of service for another reason: %1.</source>
        <translation>Ausgelassen, da aus anderem Grund außer Betrieb: %1.</translation>
    </message>
    <message>
        <source>Keep this window open until the last batch is sent.</source>
        <translation>Lassen Sie dieses Fenster offen, bis die letzte Staffel gesendet ist.</translation>
    </message>
    <message>
        <source>Free now: %1.</source>
        <translation>Jetzt frei: %1.</translation>
    </message>
    <message>
        <source>If no new job starts there, all are free by %1.</source>
        <translation>Wenn dort kein neuer Job startet, sind alle bis %1 frei.</translation>
    </message>
    <message>
        <source>A batch is drained, rebooted as its jobs end, and resumed. The other nodes go on working unless you drain all.</source>
        <translation>Eine Staffel wird auf Drain gesetzt, nach dem Ende ihrer Jobs neu gestartet und wieder aufgenommen. Die anderen Knoten arbeiten weiter, sofern Sie nicht alle auf Drain setzen.</translation>
    </message>
    <message>
        <source>Let the jobs on %1 finish, and start no more there?</source>
        <translation>Die Jobs auf %1 zu Ende laufen lassen und dort keine weiteren starten?</translation>
    </message>
</context>
<context>
    <name>toroid::MidplaneView</name>
    <message>
        <source>The inside of a midplane</source>
        <translation>Das Innere einer Midplane</translation>
    </message>
    <message>
        <source>Out of order</source>
        <translation>Defekt</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>Reserviert</translation>
    </message>
    <message>
        <source>C-node %1  ·  node board %2</source>
        <translation>C-Node %1  ·  Nodeboard %2</translation>
    </message>
    <message>
        <source>Block %1</source>
        <translation>Block %1</translation>
    </message>
    <message>
        <source>Job %1  ·  %2  ·  %3</source>
        <translation>Job %1  ·  %2  ·  %3</translation>
    </message>
    <message>
        <source>Board %1</source>
        <translation>Board %1</translation>
    </message>
    <message>
        <source>I/O node %1</source>
        <translation>I/O-Knoten %1</translation>
    </message>
</context>
<context>
    <name>toroid::ModeSummary</name>
    <message>
        <source>Booting</source>
        <translation>Bootet</translation>
    </message>
    <message>
        <source>Powered down</source>
        <translation>Ausgeschaltet</translation>
    </message>
    <message>
        <source>Nodes: %1, of which %2 in service and %3 idle</source>
        <translation>Knoten: %1, davon %2 in Betrieb und %3 frei</translation>
    </message>
    <message numerus="yes">
        <source>Nodes wanted: %1, by %Ln job(s)</source>
        <translation>
            <numerusform>Gewünschte Knoten: %1, von %Ln Job</numerusform>
            <numerusform>Gewünschte Knoten: %1, von %Ln Jobs</numerusform>
        </translation>
    </message>
    <message>
        <source>After the requested reboots: %1</source>
        <translation>Nach den angeforderten Neustarts: %1</translation>
    </message>
    <message>
        <source>No mode is short</source>
        <translation>Kein Modus ist knapp</translation>
    </message>
    <message>
        <source>No job that could start is waiting for a particular mode.</source>
        <translation>Kein startbereiter Job wartet auf einen bestimmten Modus.</translation>
    </message>
    <message>
        <source>Mode “%1” is short</source>
        <translation>Der Modus „%1“ ist knapp</translation>
    </message>
    <message numerus="yes">
        <source>Waiting jobs want it on %1 nodes, but only %Ln usable node(s) have it.</source>
        <translation>
            <numerusform>Wartende Jobs brauchen ihn auf %1 Knoten, aber nur %Ln nutzbarer Knoten hat ihn.</numerusform>
            <numerusform>Wartende Jobs brauchen ihn auf %1 Knoten, aber nur %Ln nutzbare Knoten haben ihn.</numerusform>
        </translation>
    </message>
    <message>
        <source>Waiting jobs want it on %1 nodes, but no usable node has it.</source>
        <translation>Wartende Jobs brauchen ihn auf %1 Knoten, aber kein nutzbarer Knoten hat ihn.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more will reboot into it.</source>
        <translation>
            <numerusform>%Ln weiterer wird in ihn neu gestartet.</numerusform>
            <numerusform>%Ln weitere werden in ihn neu gestartet.</numerusform>
        </translation>
    </message>
    <message>
        <source>Also short: %1.</source>
        <translation>Ebenfalls knapp: %1.</translation>
    </message>
    <message numerus="yes">
        <source>Reboot %Ln Node(s) into It…</source>
        <translation>
            <numerusform>%Ln Knoten umstellen…</numerusform>
            <numerusform>%Ln Knoten umstellen…</numerusform>
        </translation>
    </message>
    <message>
        <source>HBM in use</source>
        <translation>HBM belegt</translation>
    </message>
    <message>
        <source>Its share of the nodes: %1</source>
        <translation>Sein Anteil an den Knoten: %1</translation>
    </message>
    <message>
        <source>Each mode has the nodes that waiting jobs want, or its share.</source>
        <translation>Jeder Modus hat die Knoten, die wartende Jobs brauchen, oder seinen Anteil.</translation>
    </message>
    <message>
        <source>Other modes are wanted too, so its share is %1, and it lacks %2.</source>
        <translation>Auch andere Modi sind gefragt; sein Anteil ist daher %1, und es fehlen %2.</translation>
    </message>
    <message>
        <source>It lacks %1.</source>
        <translation>Es fehlen %1.</translation>
    </message>
    <message numerus="yes">
        <source>Only %Ln node(s) can be spared.</source>
        <translation>
            <numerusform>Nur %Ln Knoten ist entbehrlich.</numerusform>
            <numerusform>Nur %Ln Knoten sind entbehrlich.</numerusform>
        </translation>
    </message>
    <message>
        <source>No node can be spared.</source>
        <translation>Kein Knoten ist entbehrlich.</translation>
    </message>
    <message>
        <source>Waiting to reboot</source>
        <translation>Neustart ausstehend</translation>
    </message>
</context>
<context>
    <name>toroid::ModeTable</name>
    <message>
        <source>Static</source>
        <translation>Statisch</translation>
    </message>
</context>
<context>
    <name>toroid::ModeTrend</name>
    <message>
        <source>Reading the history…</source>
        <translation>Der Verlauf wird gelesen…</translation>
    </message>
    <message>
        <source>No node booted in this time</source>
        <translation>In dieser Zeit wurde kein Knoten gestartet</translation>
    </message>
    <message>
        <source>Reboots cost %1 node-hours, %2% of all</source>
        <translation>Neustarts kosteten %1 Knotenstunden (%2 %)</translation>
    </message>
    <message>
        <source>Node boots since %1: %2</source>
        <translation>Knotenstarts seit %1: %2</translation>
    </message>
    <message>
        <source>Booting into %1: %2 node-hours</source>
        <translation>Start in %1: %2 Knotenstunden</translation>
    </message>
    <message>
        <source>Booting in the same modes: %1 node-hours</source>
        <translation>Start in denselben Modi: %1 Knotenstunden</translation>
    </message>
    <message>
        <source>Waiting for a job&apos;s other nodes: %1 node-hours</source>
        <translation>Warten auf andere Knoten des Jobs: %1 Knotenstunden</translation>
    </message>
</context>
<context>
    <name>toroid::ModeTrendItem</name>
    <message>
        <source>%1: on %2, wanted on %3</source>
        <translation>%1: auf %2, gewünscht auf %3</translation>
    </message>
    <message>
        <source>Nodes lost to boots: %1</source>
        <translation>Durch Starts verlorene Knoten: %1</translation>
    </message>
</context>
<context>
    <name>toroid::NodeMap</name>
    <message>
        <source>The node map</source>
        <translation>Die Knotenkarte</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>GPU in use</source>
        <translation>GPU belegt</translation>
    </message>
    <message numerus="yes">
        <source>Not drawn: %n running job(s) whose nodes aren&apos;t recorded</source>
        <translation>
            <numerusform>Nicht gezeichnet: %n laufender Job, dessen Knoten nicht aufgezeichnet sind</numerusform>
            <numerusform>Nicht gezeichnet: %n laufende Jobs, deren Knoten nicht aufgezeichnet sind</numerusform>
        </translation>
    </message>
    <message>
        <source>Largest jobs:</source>
        <translation>Größte Jobs:</translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation>%1  ·  %2</translation>
    </message>
    <message>
        <source>In reservation %1</source>
        <translation>In Reservierung %1</translation>
    </message>
    <message>
        <source>%1 of %2 CPUs</source>
        <translation>%1 von %2 CPUs</translation>
    </message>
    <message>
        <source>%1 of its memory</source>
        <translation>%1 des Speichers</translation>
    </message>
    <message>
        <source>%1 of %2 GPUs</source>
        <translation>%1 von %2 GPUs</translation>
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
            <numerusform>und %n mehr</numerusform>
            <numerusform>und %n weitere</numerusform>
        </translation>
    </message>
    <message>
        <source>under %1  ·  %2</source>
        <translation>unter %1  ·  %2</translation>
    </message>
    <message>
        <source>%1/%2 CPUs</source>
        <translation>%1/%2 CPUs</translation>
    </message>
    <message>
        <source>%1/%2 GPUs</source>
        <translation>%1/%2 GPUs</translation>
    </message>
    <message>
        <source>Unlisted jobs</source>
        <translation>Nicht aufgeführte Jobs</translation>
    </message>
    <message>
        <source>Has no modes</source>
        <translation>Hat keine Modi</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>Andere</translation>
    </message>
    <message>
        <source>CPUs or memory in use:</source>
        <translation>CPUs oder Speicher belegt:</translation>
    </message>
    <message>
        <source>GPUs in use:</source>
        <translation>GPUs belegt:</translation>
    </message>
    <message>
        <source>Stranded GPUs</source>
        <translation>Brachliegende GPUs</translation>
    </message>
    <message>
        <source>Busy, without GPUs</source>
        <translation>Belegt, ohne GPUs</translation>
    </message>
</context>
<context>
    <name>toroid::NodesModel</name>
    <message>
        <source>Midplane</source>
        <translation>Midplane</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>CPUs in use</source>
        <translation>CPUs belegt</translation>
    </message>
    <message>
        <source>Memory in use</source>
        <translation>Speicher belegt</translation>
    </message>
    <message>
        <source>GRES in use</source>
        <translation>GRES belegt</translation>
    </message>
    <message>
        <source>Jobs</source>
        <translation>Jobs</translation>
    </message>
    <message>
        <source>Partitions</source>
        <translation>Partitionen</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Features</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>Gewicht</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>Grund</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Temporary disk</source>
        <translation>Temporärer Speicher</translation>
    </message>
    <message>
        <source>Reboot pending</source>
        <translation>Neustart ausstehend</translation>
    </message>
    <message>
        <source>%1 (for %2)</source>
        <translation>%1 (seit %2)</translation>
    </message>
    <message>
        <source>GPUs in use</source>
        <translation>GPUs belegt</translation>
    </message>
    <message>
        <source>%1, %2 stranded</source>
        <translation>%1, %2 brachliegend</translation>
    </message>
</context>
<context>
    <name>toroid::NodesPage</name>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>All</source>
        <translation>Alle</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>Idle</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>Belegt</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Außer Betrieb</translation>
    </message>
    <message>
        <source>The configuration has no nodes.</source>
        <translation>Die Konfiguration enthält keine Knoten.</translation>
    </message>
</context>
<context>
    <name>toroid::OverviewPage</name>
    <message>
        <source>As it was recorded</source>
        <translation>Wie aufgezeichnet</translation>
    </message>
    <message numerus="yes">
        <source>%n backfilled</source>
        <translation>
            <numerusform>%n per Backfill</numerusform>
            <numerusform>%n per Backfill</numerusform>
        </translation>
    </message>
    <message>
        <source>%1, %2 suspended</source>
        <translation>%1, %2 angehalten</translation>
    </message>
    <message>
        <source>for %1</source>
        <translation>für %1</translation>
    </message>
    <message>
        <source>all nodes are up</source>
        <translation>alle Knoten in Betrieb</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>Übersicht</translation>
    </message>
    <message>
        <source>Since I last looked, %1</source>
        <translation>Seit meinem letzten Blick, %1</translation>
    </message>
    <message>
        <source>%1 in use</source>
        <translation>%1 belegt</translation>
    </message>
    <message>
        <source>%1, and %2 stranded</source>
        <translation>%1, dazu %2 brachliegend</translation>
    </message>
    <message numerus="yes">
        <source>for %1 and %Ln GPU(s)</source>
        <translation>
            <numerusform>für %1 und %Ln GPU</numerusform>
            <numerusform>für %1 und %Ln GPUs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The last %n hour(s)</source>
        <translation>
            <numerusform>Die letzte %n Stunde</numerusform>
            <numerusform>Die letzten %n Stunden</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The last %n day(s)</source>
        <translation>
            <numerusform>Der letzte %n Tag</numerusform>
            <numerusform>Die letzten %n Tage</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::PartitionsModel</name>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>CPUs in use</source>
        <translation>CPUs belegt</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Laufend</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>Wartend</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>Zeitlimit</translation>
    </message>
    <message>
        <source>Default time</source>
        <translation>Standardzeit</translation>
    </message>
    <message>
        <source>Tier</source>
        <translation>Stufe</translation>
    </message>
    <message>
        <source>QOS</source>
        <translation>QOS</translation>
    </message>
    <message>
        <source>Node list</source>
        <translation>Knotenliste</translation>
    </message>
    <message>
        <source>%1 (default)</source>
        <translation>%1 (Standard)</translation>
    </message>
    <message>
        <source>Memory in use</source>
        <translation>Speicher belegt</translation>
    </message>
    <message>
        <source>GPUs in use</source>
        <translation>GPUs belegt</translation>
    </message>
</context>
<context>
    <name>toroid::PartitionsPage</name>
    <message>
        <source>Partitions</source>
        <translation>Partitionen</translation>
    </message>
    <message>
        <source>New Partition…</source>
        <translation>Neue Partition…</translation>
    </message>
    <message>
        <source>There are no partitions, so no job can run.
Make one with New Partition.</source>
        <translation>Es gibt keine Partitionen, daher kann kein Job laufen.
Legen Sie mit „Neue Partition“ eine an.</translation>
    </message>
</context>
<context>
    <name>toroid::PowerPanel</name>
    <message>
        <source>Drawing %1</source>
        <translation>Aufnahme %1</translation>
    </message>
    <message>
        <source>Cap %1</source>
        <translation>Grenze %1</translation>
    </message>
    <message>
        <source>No cap</source>
        <translation>Keine Grenze</translation>
    </message>
</context>
<context>
    <name>toroid::RememberedClusters</name>
    <message>
        <source>A cluster that was open last time can&apos;t be opened now: %1</source>
        <translation>Ein zuletzt geöffneter Cluster lässt sich jetzt nicht öffnen: %1</translation>
    </message>
</context>
<context>
    <name>toroid::ReportsPage</name>
    <message>
        <source>Reports</source>
        <translation>Berichte</translation>
    </message>
    <message>
        <source>The last 24 hours</source>
        <translation>Letzte 24 Stunden</translation>
    </message>
    <message>
        <source>The last 7 days</source>
        <translation>Letzte 7 Tage</translation>
    </message>
    <message>
        <source>Last week</source>
        <translation>Vorige Woche</translation>
    </message>
    <message>
        <source>The last 30 days</source>
        <translation>Letzte 30 Tage</translation>
    </message>
    <message>
        <source>Last month</source>
        <translation>Voriger Monat</translation>
    </message>
    <message>
        <source>Last quarter</source>
        <translation>Voriges Quartal</translation>
    </message>
    <message>
        <source>This year</source>
        <translation>Dieses Jahr</translation>
    </message>
    <message>
        <source>Last year</source>
        <translation>Voriges Jahr</translation>
    </message>
    <message>
        <source>All of the history</source>
        <translation>Gesamter Verlauf</translation>
    </message>
    <message>
        <source>From … to …</source>
        <translation>Von … bis …</translation>
    </message>
    <message>
        <source>As PDF…</source>
        <translation>Als PDF…</translation>
    </message>
    <message>
        <source>As CSV…</source>
        <translation>Als CSV…</translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation>d. MMM yyyy</translation>
    </message>
    <message>
        <source>Adding up the jobs… %1</source>
        <translation>Jobs werden summiert… %1</translation>
    </message>
    <message>
        <source>Export the Report</source>
        <translation>Bericht exportieren</translation>
    </message>
    <message>
        <source>%1 can&apos;t be written: %2</source>
        <translation>%1 kann nicht geschrieben werden: %2</translation>
    </message>
</context>
<context>
    <name>toroid::ReservationChart</name>
    <message>
        <source>Then</source>
        <translation>Damals</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>Jetzt</translation>
    </message>
    <message>
        <source>Shift+arrows move it, and Ctrl+arrows its end</source>
        <translation>Umschalt+Pfeile verschieben sie, Strg+Pfeile ihr Ende</translation>
    </message>
    <message>
        <source>Enter opens the form, and Esc cancels</source>
        <translation>Eingabe öffnet das Formular, Esc bricht ab</translation>
    </message>
    <message>
        <source>New reservation</source>
        <translation>Neue Reservierung</translation>
    </message>
    <message>
        <source>Reservation %1</source>
        <translation>Reservierung %1</translation>
    </message>
    <message>
        <source>%1 to %2  ·  %3</source>
        <translation>%1 bis %2  ·  %3</translation>
    </message>
    <message>
        <source>on any nodes</source>
        <translation>auf beliebigen Knoten</translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation>%1  ·  %2</translation>
    </message>
</context>
<context>
    <name>toroid::ReservationDialog</name>
    <message>
        <source>Change a Reservation</source>
        <translation>Reservierung ändern</translation>
    </message>
    <message>
        <source>New Reservation</source>
        <translation>Neue Reservierung</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Ändern</translation>
    </message>
    <message>
        <source>Reserve</source>
        <translation>Reservieren</translation>
    </message>
    <message>
        <source>Any partition</source>
        <translation>Beliebige Partition</translation>
    </message>
    <message>
        <source>Anyone in the accounts</source>
        <translation>Alle in den Accounts</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>Beliebig</translation>
    </message>
    <message>
        <source>on any nodes</source>
        <translation>auf beliebigen Knoten</translation>
    </message>
    <message>
        <source>%1 from %2 to %3: %4</source>
        <translation>%1 von %2 bis %3: %4</translation>
    </message>
    <message>
        <source>Jobs that may still be running there: %1</source>
        <translation>Jobs, die dort noch laufen könnten: %1</translation>
    </message>
    <message>
        <source>Nothing has been changed yet.</source>
        <translation>Noch wurde nichts geändert.</translation>
    </message>
    <message>
        <source>Say how many watts to reserve.</source>
        <translation>Geben Sie an, wie viel Watt reserviert werden sollen.</translation>
    </message>
    <message>
        <source>“Ignore running jobs” would allow this.</source>
        <translation>Mit „Laufende Jobs ignorieren“ wäre das möglich.</translation>
    </message>
    <message>
        <source>The default partition</source>
        <translation>Die Standardpartition</translation>
    </message>
    <message>
        <source>Slurm can&apos;t take this away. Remove the reservation, and make it anew.</source>
        <translation>Slurm kann das nicht zurücknehmen. Entfernen Sie die Reservierung, und legen Sie sie neu an.</translation>
    </message>
    <message>
        <source>Say when it starts, and how long it lasts.</source>
        <translation>Geben Sie Beginn und Dauer an.</translation>
    </message>
    <message>
        <source>Say which nodes to reserve, or how many.</source>
        <translation>Geben Sie an, welche oder wie viele Knoten reserviert werden.</translation>
    </message>
    <message>
        <source>Slurm can&apos;t replace a list by names to keep out. Name those who may use it, or remove the reservation and make it anew.</source>
        <translation>Slurm kann eine Liste nicht durch auszuschließende Namen ersetzen. Nennen Sie die Berechtigten, oder entfernen Sie die Reservierung und legen Sie sie neu an.</translation>
    </message>
    <message>
        <source>Slurm chooses which</source>
        <translation>Slurm wählt sie aus</translation>
    </message>
    <message>
        <source>Only you, unless you name accounts</source>
        <translation>Nur Sie, falls Sie keine Accounts nennen</translation>
    </message>
    <message>
        <source>Say how many cores to reserve. For whole nodes, make a new reservation.</source>
        <translation>Die Zahl der Kerne fehlt. Für ganze Knoten ist eine neue Reservierung nötig.</translation>
    </message>
    <message>
        <source>Say which cores, GRES or licences to reserve, under “Show more options”.</source>
        <translation>Kerne, GRES oder Lizenzen fehlen; sie stehen unter „Weitere Optionen zeigen“.</translation>
    </message>
    <message>
        <source>As many as the cores need</source>
        <translation>So viele, wie die Kerne brauchen</translation>
    </message>
    <message>
        <source>Its jobs may run on any</source>
        <translation>Ihre Jobs dürfen überall laufen</translation>
    </message>
    <message>
        <source>Partition %1 has room for this.</source>
        <translation>In Partition %1 ist dafür Platz.</translation>
    </message>
</context>
<context>
    <name>toroid::ReservationTimeline</name>
    <message>
        <source>The reservations over time</source>
        <translation>Die Reservierungen im Zeitverlauf</translation>
    </message>
    <message>
        <source>HH:mm</source>
        <translation>HH:mm</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>Reserviert</translation>
    </message>
    <message>
        <source>Maintenance</source>
        <translation>Wartung</translation>
    </message>
    <message>
        <source>Repeat</source>
        <translation>Wiederholung</translation>
    </message>
    <message>
        <source>Weekend</source>
        <translation>Wochenende</translation>
    </message>
    <message>
        <source>Share of the machine</source>
        <translation>Anteil der Maschine</translation>
    </message>
    <message>
        <source>At most %1</source>
        <translation>Höchstens %1</translation>
    </message>
    <message>
        <source>None in this time</source>
        <translation>Keiner in dieser Zeit</translation>
    </message>
    <message>
        <source>‹ until %1</source>
        <translation>‹ bis %1</translation>
    </message>
    <message>
        <source>from %1 ›</source>
        <translation>ab %1 ›</translation>
    </message>
    <message>
        <source>%1 from %2</source>
        <translation>%1 ab %2</translation>
    </message>
    <message>
        <source>%1 reserved  ·  %2</source>
        <translation>%1 reserviert  ·  %2</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
</context>
<context>
    <name>toroid::ReservationsModel</name>
    <message>
        <source>Reservation</source>
        <translation>Reservierung</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>Dauer</translation>
    </message>
    <message>
        <source>Power</source>
        <translation>Leistung</translation>
    </message>
    <message>
        <source>For</source>
        <translation>Für</translation>
    </message>
    <message>
        <source>Flags</source>
        <translation>Flags</translation>
    </message>
    <message>
        <source>Node list</source>
        <translation>Knotenliste</translation>
    </message>
    <message>
        <source>In %1</source>
        <translation>In %1</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>noch %1</translation>
    </message>
    <message>
        <source>account %1</source>
        <translation>Account %1</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>Umfasst</translation>
    </message>
    <message>
        <source>Overrun</source>
        <translation>Überzogen</translation>
    </message>
    <message>
        <source>Whole nodes</source>
        <translation>Ganze Knoten</translation>
    </message>
    <message>
        <source>group %1</source>
        <translation>Gruppe %1</translation>
    </message>
    <message>
        <source>QOS %1</source>
        <translation>QOS %1</translation>
    </message>
    <message>
        <source>partition %1</source>
        <translation>Partition %1</translation>
    </message>
</context>
<context>
    <name>toroid::ReservationsPage</name>
    <message>
        <source>Reservations</source>
        <translation>Reservierungen</translation>
    </message>
    <message>
        <source>New Reservation…</source>
        <translation>Neue Reservierung…</translation>
    </message>
    <message>
        <source>Nothing is reserved.
An administrator can make reservations, in the present.</source>
        <translation>Nichts ist reserviert.
Reservieren kann ein Administrator, in der Gegenwart.</translation>
    </message>
    <message>
        <source>Nothing is reserved.
Choose New Reservation, or drag over the timeline.</source>
        <translation>Nichts ist reserviert.
Wählen Sie „Neue Reservierung“ oder ziehen Sie über den Kalender.</translation>
    </message>
</context>
<context>
    <name>toroid::ResourceBars</name>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message numerus="yes">
        <source>%n more can&apos;t be used, as the CPUs or the memory of their nodes are taken.</source>
        <translation>
            <numerusform>%n weitere ist nicht nutzbar, da die CPUs oder der Speicher ihres Knotens belegt sind.</numerusform>
            <numerusform>%n weitere sind nicht nutzbar, da die CPUs oder der Speicher ihrer Knoten belegt sind.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>toroid::RunOnField</name>
    <message>
        <source>This computer</source>
        <translation>Diesem Rechner</translation>
    </message>
    <message>
        <source>A Slurm cluster</source>
        <translation>Einem Slurm-Cluster</translation>
    </message>
    <message>
        <source>Name a folder that the cluster&apos;s nodes share.</source>
        <translation>Geben Sie einen Ordner an, den die Knoten des Clusters gemeinsam nutzen.</translation>
    </message>
    <message>
        <source>The cluster doesn&apos;t answer: %1</source>
        <translation>Der Cluster antwortet nicht: %1</translation>
    </message>
    <message>
        <source>Job array %1: %2 running, %3 pending</source>
        <translation>Job-Array %1: %2 laufend, %3 wartend</translation>
    </message>
    <message>
        <source>Up to %1 tasks</source>
        <translation>Bis zu %1 Tasks</translation>
    </message>
</context>
<context>
    <name>toroid::RunsModel</name>
    <message>
        <source>Job</source>
        <translation>Job</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>User</source>
        <translation>Benutzer</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Account</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>Partition</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Zustand</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>Knoten</translation>
    </message>
    <message>
        <source>CPUs</source>
        <translation>CPUs</translation>
    </message>
    <message>
        <source>Submitted</source>
        <translation>Eingereicht</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>Wartezeit</translation>
    </message>
    <message>
        <source>Ran</source>
        <translation>Laufzeit</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>Limit</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>Beendet</translation>
    </message>
</context>
<context>
    <name>toroid::ScheduleChart</name>
    <message>
        <source>The schedule</source>
        <translation>Der Zeitplan</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>Beendet</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>Fehlgeschlagen</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>Laufend</translation>
    </message>
    <message>
        <source>Until its limit</source>
        <translation>Bis zum Limit</translation>
    </message>
    <message>
        <source>Planned</source>
        <translation>Geplant</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>Reserviert</translation>
    </message>
    <message>
        <source>Maintenance</source>
        <translation>Wartung</translation>
    </message>
    <message>
        <source>Out of service</source>
        <translation>Außer Betrieb</translation>
    </message>
    <message>
        <source>Watts</source>
        <translation>Watt</translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation>%1  ·  %2</translation>
    </message>
    <message>
        <source>Job %1  ·  %2</source>
        <translation>Job %1  ·  %2</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 bis %2</translation>
    </message>
    <message>
        <source>From %1, without a limit</source>
        <translation>Ab %1, ohne Limit</translation>
    </message>
    <message>
        <source>%1 to %2 at the latest</source>
        <translation>%1 bis spätestens %2</translation>
    </message>
</context>
<context>
    <name>toroid::SchedulePage</name>
    <message>
        <source>Drag on free time to reserve it</source>
        <translation>Zum Reservieren über freie Zeit ziehen</translation>
    </message>
    <message>
        <source>All nodes</source>
        <translation>Alle Knoten</translation>
    </message>
    <message>
        <source>Of the jobs that have ended, only the last %1 are drawn.</source>
        <translation>Von den beendeten Jobs werden nur die letzten %1 gezeichnet.</translation>
    </message>
    <message numerus="yes">
        <source>Not drawn: %n job(s) without named nodes on this machine.</source>
        <translation>
            <numerusform>Nicht gezeichnet: %n Job ohne benannte Knoten auf dieser Maschine.</numerusform>
            <numerusform>Nicht gezeichnet: %n Jobs ohne benannte Knoten auf dieser Maschine.</numerusform>
        </translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>Zeitplan</translation>
    </message>
</context>
<context>
    <name>toroid::SearchBox</name>
    <message>
        <source>Job, node, user or reservation</source>
        <translation>Job, Knoten, Benutzer usw.</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Nothing matches</source>
        <translation>Keine Treffer</translation>
    </message>
</context>
<context>
    <name>toroid::Session</name>
    <message>
        <source>scontrol reconfigure  # from the editor&apos;s text</source>
        <translation>scontrol reconfigure  # mit dem Text des Editors</translation>
    </message>
</context>
<context>
    <name>toroid::ShortcutsDialog</name>
    <message>
        <source>Keyboard Shortcuts</source>
        <translation>Tastenkürzel</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>Filter</translation>
    </message>
    <message>
        <source>Zoom; reset the view</source>
        <translation>Zoomen; Ansicht zurücksetzen</translation>
    </message>
    <message>
        <source>+, -; Home</source>
        <translation>+, -; Pos1</translation>
    </message>
    <message>
        <source>Clear the selection</source>
        <translation>Auswahl aufheben</translation>
    </message>
    <message>
        <source>Esc</source>
        <translation>Esc</translation>
    </message>
    <message>
        <source>Tables and pictures</source>
        <translation>Tabellen und Grafiken</translation>
    </message>
    <message>
        <source>Actions on the selection</source>
        <translation>Aktionen für die Auswahl</translation>
    </message>
    <message>
        <source>Menu, Shift+F10</source>
        <translation>Menü, Umschalt+F10</translation>
    </message>
    <message>
        <source>Torus</source>
        <translation>Torus</translation>
    </message>
    <message>
        <source>Orbit, or pan the flat view</source>
        <translation>Drehen oder die flache Ansicht verschieben</translation>
    </message>
    <message>
        <source>Arrows</source>
        <translation>Pfeiltasten</translation>
    </message>
    <message>
        <source>Select the next midplane in a dimension</source>
        <translation>Nächste Midplane in einer Dimension auswählen</translation>
    </message>
    <message>
        <source>A, X, Y, Z</source>
        <translation>A, X, Y, Z</translation>
    </message>
    <message>
        <source>Grow the selected box</source>
        <translation>Ausgewählten Quader vergrößern</translation>
    </message>
    <message>
        <source>Shift+A, X, Y, Z</source>
        <translation>Umschalt+A, X, Y, Z</translation>
    </message>
    <message>
        <source>Look inside the midplane</source>
        <translation>In die Midplane hineinsehen</translation>
    </message>
    <message>
        <source>Enter</source>
        <translation>Eingabe</translation>
    </message>
    <message>
        <source>Inside a midplane</source>
        <translation>In einer Midplane</translation>
    </message>
    <message>
        <source>Select a c-node; a box</source>
        <translation>C-Node auswählen; Quader auswählen</translation>
    </message>
    <message>
        <source>Arrows; with Shift</source>
        <translation>Pfeiltasten; mit Umschalt</translation>
    </message>
    <message>
        <source>Previous or next node board</source>
        <translation>Vorheriges oder nächstes Nodeboard</translation>
    </message>
    <message>
        <source>Page Up, Page Down</source>
        <translation>Bild auf, Bild ab</translation>
    </message>
    <message>
        <source>Open the board; go back</source>
        <translation>Board öffnen; zurück</translation>
    </message>
    <message>
        <source>Enter; Esc</source>
        <translation>Eingabe; Esc</translation>
    </message>
    <message>
        <source>Node map and switch windows</source>
        <translation>Knotenkarte und Switch-Fenster</translation>
    </message>
    <message>
        <source>Select a node</source>
        <translation>Knoten auswählen</translation>
    </message>
    <message>
        <source>Go through the node&apos;s jobs</source>
        <translation>Jobs des Knotens durchgehen</translation>
    </message>
    <message>
        <source>Zoom the node map; fit it</source>
        <translation>Knotenkarte zoomen; einpassen</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Features</translation>
    </message>
    <message>
        <source>Choose a cell of the matrix</source>
        <translation>Zelle der Matrix wählen</translation>
    </message>
    <message>
        <source>Left, Right</source>
        <translation>Links, Rechts</translation>
    </message>
    <message>
        <source>Change the modes of the selected nodes</source>
        <translation>Modi der ausgewählten Knoten ändern</translation>
    </message>
    <message>
        <source>Schedule</source>
        <translation>Zeitplan</translation>
    </message>
    <message>
        <source>Pan</source>
        <translation>Verschieben</translation>
    </message>
    <message>
        <source>Select the next or previous job in sight</source>
        <translation>Nächsten oder vorherigen sichtbaren Job auswählen</translation>
    </message>
    <message>
        <source>J, Shift+J</source>
        <translation>J, Umschalt+J</translation>
    </message>
    <message>
        <source>Select the next or previous reservation</source>
        <translation>Nächste oder vorherige Reservierung auswählen</translation>
    </message>
    <message>
        <source>R, Shift+R</source>
        <translation>R, Umschalt+R</translation>
    </message>
    <message>
        <source>Layouts</source>
        <translation>Layouts</translation>
    </message>
    <message>
        <source>Close or open a branch</source>
        <translation>Ast zu- oder aufklappen</translation>
    </message>
    <message>
        <source>Fill the treemap with the entity</source>
        <translation>Treemap mit der Entität füllen</translation>
    </message>
    <message>
        <source>Move in the treemap; go back up</source>
        <translation>In der Treemap bewegen; eine Ebene höher</translation>
    </message>
    <message>
        <source>Arrows; Backspace</source>
        <translation>Pfeiltasten; Rücktaste</translation>
    </message>
    <message>
        <source>Time bar</source>
        <translation>Zeitleiste</translation>
    </message>
    <message>
        <source>Move a little; further</source>
        <translation>Ein wenig bewegen; weiter</translation>
    </message>
    <message>
        <source>Arrows; Page Up, Page Down</source>
        <translation>Pfeiltasten; Bild auf, Bild ab</translation>
    </message>
    <message>
        <source>Go to the start; to now</source>
        <translation>Zum Anfang; zur Gegenwart</translation>
    </message>
    <message>
        <source>Home; End</source>
        <translation>Pos1; Ende</translation>
    </message>
    <message>
        <source>Console</source>
        <translation>Konsole</translation>
    </message>
    <message>
        <source>Complete the word</source>
        <translation>Wort vervollständigen</translation>
    </message>
    <message>
        <source>Tab</source>
        <translation>Tab</translation>
    </message>
    <message>
        <source>Recall a command</source>
        <translation>Früheren Befehl abrufen</translation>
    </message>
    <message>
        <source>Up, Down</source>
        <translation>Auf, Ab</translation>
    </message>
    <message>
        <source>Timeline of reservations</source>
        <translation>Kalender der Reservierungen</translation>
    </message>
    <message>
        <source>Down, Up</source>
        <translation>Ab, Auf</translation>
    </message>
    <message>
        <source>Reserving in the schedule or the timeline</source>
        <translation>Reservieren im Zeitplan oder im Kalender</translation>
    </message>
    <message>
        <source>Start a new reservation</source>
        <translation>Neue Reservierung beginnen</translation>
    </message>
    <message>
        <source>N</source>
        <translation>N</translation>
    </message>
    <message>
        <source>Move the reservation</source>
        <translation>Reservierung verschieben</translation>
    </message>
    <message>
        <source>Shift+Left, Right</source>
        <translation>Umschalt+Links, Rechts</translation>
    </message>
    <message>
        <source>Move its end</source>
        <translation>Ihr Ende verschieben</translation>
    </message>
    <message>
        <source>Ctrl+Left, Right</source>
        <translation>Strg+Links, Rechts</translation>
    </message>
    <message>
        <source>Move its start</source>
        <translation>Ihren Beginn verschieben</translation>
    </message>
    <message>
        <source>Ctrl+Shift+Left, Right</source>
        <translation>Strg+Umschalt+Links, Rechts</translation>
    </message>
    <message>
        <source>Open its form; cancel</source>
        <translation>Ihr Formular öffnen; abbrechen</translation>
    </message>
    <message>
        <source>Move in the tree; go to the parent</source>
        <translation>Im Baum bewegen; zur übergeordneten Entität</translation>
    </message>
    <message>
        <source>Unfold all branches; fold as at the start</source>
        <translation>Alle Äste aufklappen; wie am Anfang zuklappen</translation>
    </message>
    <message>
        <source>Undo the latest edit</source>
        <translation>Die letzte Änderung rückgängig machen</translation>
    </message>
</context>
<context>
    <name>toroid::SimulateDialog</name>
    <message>
        <source>Simulate</source>
        <translation>Simulieren</translation>
    </message>
    <message>
        <source>The workload&apos;s own</source>
        <translation>Die des Traces</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Choose a Trace</source>
        <translation>Trace auswählen</translation>
    </message>
    <message>
        <source>Workloads (*.swf *.csv *.txt *.gz *.toroid);;All files (*)</source>
        <translation>Traces (*.swf *.csv *.txt *.gz *.toroid);;Alle Dateien (*)</translation>
    </message>
    <message>
        <source>Save the Simulation As</source>
        <translation>Simulation speichern unter</translation>
    </message>
    <message>
        <source>The trace&apos;s jobs are scheduled anew, and the result can be replayed.</source>
        <translation>Die Jobs des Traces werden neu eingeplant; das Ergebnis lässt sich wiedergeben.</translation>
    </message>
    <message>
        <source>Choose a trace, and a new file for the result.</source>
        <translation>Wählen Sie einen Trace und eine neue Datei für das Ergebnis.</translation>
    </message>
    <message>
        <source>Simulating…</source>
        <translation>Wird simuliert…</translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s) scheduled. Mean wait %1, utilisation %2.</source>
        <translation>
            <numerusform>%Ln Job eingeplant. Mittlere Wartezeit %1, Auslastung %2.</numerusform>
            <numerusform>%Ln Jobs eingeplant. Mittlere Wartezeit %1, Auslastung %2.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n skipped: %1</source>
        <translation>
            <numerusform>%n übersprungen: %1</numerusform>
            <numerusform>%n übersprungen: %1</numerusform>
        </translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>toroid::StudyDialog</name>
    <message>
        <source>Find Better Settings</source>
        <translation>Einstellungen optimieren</translation>
    </message>
    <message>
        <source>Check the Twin</source>
        <translation>Zwilling prüfen</translation>
    </message>
    <message>
        <source>Would other settings do better?</source>
        <translation>Wären andere Einstellungen besser?</translation>
    </message>
    <message>
        <source>How far can a fork be trusted?</source>
        <translation>Wie weit ist einem Zweig zu trauen?</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>Starten</translation>
    </message>
    <message>
        <source>Toroid tries scheduler parameters and priority weights on the first half of these jobs, and proves the winner on the second. The cluster itself stays as it is.</source>
        <translation>Toroid erprobt Scheduler-Parameter und Prioritätsgewichte an der ersten Hälfte dieser Jobs und prüft den Sieger an der zweiten. Der Cluster selbst bleibt unverändert.</translation>
    </message>
    <message>
        <source>Toroid plays an unchanged fork, and compares its waits with those that really happened.</source>
        <translation>Toroid spielt einen unveränderten Zweig ab und vergleicht dessen Wartezeiten mit den echten.</translation>
    </message>
    <message>
        <source>Those of the last two weeks</source>
        <translation>Die der letzten zwei Wochen</translation>
    </message>
    <message>
        <source>Those of the whole history</source>
        <translation>Die des ganzen Verlaufs</translation>
    </message>
    <message>
        <source>Those from %1 on</source>
        <translation>Die ab %1</translation>
    </message>
    <message>
        <source>A shorter mean wait</source>
        <translation>Kürzere mittlere Wartezeit</translation>
    </message>
    <message>
        <source>A shorter wait for the slowest 5%</source>
        <translation>Kürzere Wartezeit für die langsamsten 5 %</translation>
    </message>
    <message>
        <source>Higher utilisation</source>
        <translation>Höhere Auslastung</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>Läuft…</translation>
    </message>
    <message>
        <source>The settings below gain %1 on jobs that the search didn&apos;t see. The noise is %2.</source>
        <translation>Die folgenden Einstellungen gewinnen %1 bei Jobs, die die Suche nicht gesehen hat. Das Rauschen beträgt %2.</translation>
    </message>
    <message>
        <source>No better settings were found.</source>
        <translation>Es wurden keine besseren Einstellungen gefunden.</translation>
    </message>
    <message>
        <source>%1 longer</source>
        <translation>%1 länger dauern</translation>
    </message>
    <message>
        <source>Cancelling the job array…</source>
        <translation>Das Job-Array wird abgebrochen…</translation>
    </message>
    <message>
        <source>The tasks waited %1 in the queue, which didn&apos;t count as work.</source>
        <translation>Die Tasks haben %1 in der Warteschlange gewartet; das zählt nicht zur Rechenzeit.</translation>
    </message>
</context>
<context>
    <name>toroid::SubmitDialog</name>
    <message>
        <source>Optional</source>
        <translation>Optional</translation>
    </message>
    <message>
        <source>The default</source>
        <translation>Standard</translation>
    </message>
    <message>
        <source>None</source>
        <translation>Keine</translation>
    </message>
    <message>
        <source>As needed</source>
        <translation>Nach Bedarf</translation>
    </message>
    <message>
        <source>Any that fits</source>
        <translation>Jede passende</translation>
    </message>
    <message>
        <source>As configured</source>
        <translation>Wie konfiguriert</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>Beliebig</translation>
    </message>
    <message>
        <source>At once</source>
        <translation>Sofort</translation>
    </message>
    <message>
        <source>A single job</source>
        <translation>Einzeljob</translation>
    </message>
    <message>
        <source>As the cap allows</source>
        <translation>Je nach Grenze</translation>
    </message>
    <message>
        <source>Until its limit</source>
        <translation>Bis zum Limit</translation>
    </message>
    <message>
        <source>Choose or name one</source>
        <translation>Auswählen oder benennen</translation>
    </message>
    <message>
        <source>Submit</source>
        <translation>Einreichen</translation>
    </message>
    <message>
        <source>C-n&amp;odes</source>
        <translation>C-N&amp;odes</translation>
    </message>
    <message>
        <source>N&amp;odes</source>
        <translation>Kn&amp;oten</translation>
    </message>
    <message>
        <source>%1, by the script</source>
        <translation>%1, laut Skript</translation>
    </message>
    <message>
        <source>Open a Batch Script</source>
        <translation>Batch-Skript öffnen</translation>
    </message>
    <message>
        <source>The editor takes plain files of up to 1 MB; give this one to sbatch in the console.</source>
        <translation>Der Editor nimmt Textdateien bis 1 MB an; übergeben Sie diese in der Konsole an sbatch.</translation>
    </message>
    <message>
        <source>Current folder</source>
        <translation>Startordner</translation>
    </message>
    <message>
        <source>This history is what really happened, so it takes no job. Try a Change forks it.</source>
        <translation>Dieser Verlauf ist wirklich so geschehen und nimmt daher keine Jobs an. „Änderung testen“ zweigt davon ab.</translation>
    </message>
    <message>
        <source>Any number</source>
        <translation>Beliebig viele</translation>
    </message>
    <message>
        <source>The longest</source>
        <translation>Die längste</translation>
    </message>
    <message>
        <source>Say how many switches the job should wait for.</source>
        <translation>Geben Sie an, auf wie viele Switches der Job warten soll.</translation>
    </message>
    <message>
        <source>Required</source>
        <translation>Erforderlich</translation>
    </message>
    <message>
        <source>in all</source>
        <translation>insgesamt</translation>
    </message>
    <message>
        <source>per node</source>
        <translation>je Knoten</translation>
    </message>
    <message>
        <source>per task</source>
        <translation>je Task</translation>
    </message>
    <message>
        <source>per CPU</source>
        <translation>je CPU</translation>
    </message>
    <message>
        <source>per socket</source>
        <translation>je Sockel</translation>
    </message>
    <message>
        <source>per GPU</source>
        <translation>je GPU</translation>
    </message>
    <message>
        <source>Say how many GPUs of this type the job needs.</source>
        <translation>Geben Sie an, wie viele GPUs dieses Typs der Job braucht.</translation>
    </message>
    <message>
        <source>Timing</source>
        <translation>Zeitplanung</translation>
    </message>
    <message>
        <source>Placement</source>
        <translation>Platzierung</translation>
    </message>
    <message>
        <source>Other resources</source>
        <translation>Weitere Ressourcen</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>Account and tasks</source>
        <translation>Account und Tasks</translation>
    </message>
    <message>
        <source>Nothing is executed. Just &quot;sleep N&quot; and &quot;exit N&quot; are acted out.</source>
        <translation>Nichts wird ausgeführt. Nur „sleep N“ und „exit N“ werden nachgebildet.</translation>
    </message>
</context>
<context>
    <name>toroid::TablePage</name>
    <message>
        <source>Sort By</source>
        <translation>Sortieren nach</translation>
    </message>
    <message>
        <source>The Usual Columns</source>
        <translation>Standardspalten</translation>
    </message>
    <message>
        <source>Select some rows first</source>
        <translation>Zuerst Zeilen auswählen</translation>
    </message>
    <message>
        <source>Nothing can be done with these</source>
        <translation>Dafür gibt es keine Aktion</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 von %2</translation>
    </message>
    <message>
        <source>Nothing matches.
Loosen the filter to see more.</source>
        <translation>Keine Treffer.
Lockern Sie den Filter, um mehr zu sehen.</translation>
    </message>
</context>
<context>
    <name>toroid::TimeActions</name>
    <message>
        <source>Pre&amp;vious Event</source>
        <translation>&amp;Vorheriges Ereignis</translation>
    </message>
    <message>
        <source>Next &amp;Event</source>
        <translation>Nächstes &amp;Ereignis</translation>
    </message>
    <message>
        <source>Previous Faul&amp;t</source>
        <translation>Vorherige S&amp;törung</translation>
    </message>
    <message>
        <source>Next &amp;Fault</source>
        <translation>Nächste &amp;Störung</translation>
    </message>
    <message>
        <source>&amp;Bookmark This Moment…</source>
        <translation>Lesezeichen &amp;hier setzen…</translation>
    </message>
    <message>
        <source>Book&amp;marks</source>
        <translation>&amp;Lesezeichen</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>%1 entfernen</translation>
    </message>
    <message>
        <source>Bookmark</source>
        <translation>Lesezeichen</translation>
    </message>
    <message>
        <source>A name for %1:</source>
        <translation>Ein Name für %1:</translation>
    </message>
    <message>
        <source>Rewind to the last thing that happened</source>
        <translation>Zurückspulen zum letzten Ereignis</translation>
    </message>
</context>
<context>
    <name>toroid::TimeBar</name>
    <message>
        <source>Bookmarks</source>
        <translation>Lesezeichen</translation>
    </message>
    <message>
        <source>Real time</source>
        <translation>Echtzeit</translation>
    </message>
    <message>
        <source>%1 / s</source>
        <translation>%1 / s</translation>
    </message>
    <message>
        <source>HH:mm:ss</source>
        <translation>HH:mm:ss</translation>
    </message>
    <message>
        <source>ddd d MMM yyyy</source>
        <translation>ddd d. MMM yyyy</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pause</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>Wiedergabe</translation>
    </message>
</context>
<context>
    <name>toroid::TimelineSlider</name>
    <message>
        <source>%1: a gap, when the cluster wasn&apos;t watched</source>
        <translation>%1: eine Lücke, in der der Cluster nicht beobachtet wurde</translation>
    </message>
</context>
<context>
    <name>toroid::TopologyView</name>
    <message>
        <source>The inside of a node</source>
        <translation>Das Innere eines Knotens</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
</context>
<context>
    <name>toroid::TorusModel</name>
    <message>
        <source>This block</source>
        <translation>Dieser Block</translation>
    </message>
    <message>
        <source>Selected</source>
        <translation>Ausgewählt</translation>
    </message>
    <message>
        <source>Job %1</source>
        <translation>Job %1</translation>
    </message>
    <message>
        <source>Planned for job %1</source>
        <translation>Geplant für Job %1</translation>
    </message>
    <message numerus="yes">
        <source>and %n smaller</source>
        <translation>
            <numerusform>und %n kleinerer</numerusform>
            <numerusform>und %n kleinere</numerusform>
        </translation>
    </message>
    <message>
        <source>In no block</source>
        <translation>In keinem Block</translation>
    </message>
    <message>
        <source>Not reserved</source>
        <translation>Nicht reserviert</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message numerus="yes">
        <source>%n clashing cable(s)</source>
        <translation>
            <numerusform>%n Kabel im Konflikt</numerusform>
            <numerusform>%n Kabel im Konflikt</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n failed cable(s)</source>
        <translation>
            <numerusform>%n ausgefallenes Kabel</numerusform>
            <numerusform>%n ausgefallene Kabel</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n direct cable(s)</source>
        <translation>
            <numerusform>%n direktes Kabel</numerusform>
            <numerusform>%n direkte Kabel</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n wrap-around cable(s)</source>
        <translation>
            <numerusform>%n Wrap-around-Kabel</numerusform>
            <numerusform>%n Wrap-around-Kabel</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n passthrough(s)</source>
        <translation>
            <numerusform>%n Durchleitung</numerusform>
            <numerusform>%n Durchleitungen</numerusform>
        </translation>
    </message>
    <message>
        <source>%1 × %2 × %3 nodes</source>
        <translation>%1 × %2 × %3 Knoten</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1, %2</translation>
    </message>
    <message>
        <source>Its links</source>
        <translation>Seine Links</translation>
    </message>
    <message>
        <source>Links that wrap around</source>
        <translation>Wrap-around-Links</translation>
    </message>
    <message>
        <source>%1  ·  %2</source>
        <translation>%1  ·  %2</translation>
    </message>
    <message>
        <source>In reservation %1</source>
        <translation>In Reservierung %1</translation>
    </message>
    <message>
        <source>Job %1  ·  %2  ·  %3  ·  %4</source>
        <translation>Job %1  ·  %2  ·  %3  ·  %4</translation>
    </message>
    <message numerus="yes">
        <source>and %n more</source>
        <translation>
            <numerusform>und %n mehr</numerusform>
            <numerusform>und %n weitere</numerusform>
        </translation>
    </message>
    <message>
        <source>The selection&apos;s cables pass through it</source>
        <translation>Die Kabel der Auswahl führen hindurch</translation>
    </message>
    <message>
        <source>Double-click to look inside</source>
        <translation>Doppelklick zeigt das Innere</translation>
    </message>
    <message>
        <source>%1
jobs</source>
        <translation>%1
Jobs</translation>
    </message>
    <message>
        <source>Place %1</source>
        <translation>Platz %1</translation>
    </message>
    <message>
        <source>%1 midplanes</source>
        <translation>%1 Midplanes</translation>
    </message>
    <message numerus="yes">
        <source>%n clashing midplane(s)</source>
        <translation>
            <numerusform>%n Midplane im Konflikt</numerusform>
            <numerusform>%n Midplanes im Konflikt</numerusform>
        </translation>
    </message>
    <message>
        <source>Out of service: %1.</source>
        <translation>Außer Betrieb: %1.</translation>
    </message>
    <message numerus="yes">
        <source>%n cable(s) can&apos;t be used.</source>
        <translation>
            <numerusform>%n Kabel ist nicht nutzbar.</numerusform>
            <numerusform>%n Kabel sind nicht nutzbar.</numerusform>
        </translation>
    </message>
    <message>
        <source>Jobs in it: %1.</source>
        <translation>Jobs darin: %1.</translation>
    </message>
    <message>
        <source>Jobs on its cables: %1.</source>
        <translation>Jobs auf seinen Kabeln: %1.</translation>
    </message>
    <message>
        <source>Reservations: %1.</source>
        <translation>Reservierungen: %1.</translation>
    </message>
    <message>
        <source>Nothing clashes with this box now.</source>
        <translation>Mit diesem Quader kollidiert derzeit nichts.</translation>
    </message>
    <message>
        <source>Draw a box</source>
        <translation>Quader aufziehen</translation>
    </message>
    <message>
        <source>Job %1 waits for %2: place %3 of %4</source>
        <translation>Job %1 wartet auf %2: Platz %3 von %4</translation>
    </message>
    <message>
        <source>Next Place</source>
        <translation>Nächster Platz</translation>
    </message>
    <message>
        <source>Job %1 waits for %2</source>
        <translation>Job %1 wartet auf %2</translation>
    </message>
    <message>
        <source>First in the queue: job %1, %2</source>
        <translation>Vorn in der Warteschlange: Job %1, %2</translation>
    </message>
    <message>
        <source>Show Where</source>
        <translation>Platz zeigen</translation>
    </message>
    <message>
        <source>Block %1</source>
        <translation>Block %1</translation>
    </message>
    <message>
        <source>%1 is at %2</source>
        <translation>%1 liegt bei %2</translation>
    </message>
    <message numerus="yes">
        <source>Hatched: %n unavailable</source>
        <translation>
            <numerusform>Schraffiert: %n nicht verfügbar</numerusform>
            <numerusform>Schraffiert: %n nicht verfügbar</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Dotted: %n reserved later</source>
        <translation>
            <numerusform>Gepunktet: %n später reserviert</numerusform>
            <numerusform>Gepunktet: %n später reserviert</numerusform>
        </translation>
    </message>
    <message>
        <source>New job</source>
        <translation>Neuer Job</translation>
    </message>
    <message>
        <source>New</source>
        <translation>Neu</translation>
    </message>
    <message>
        <source>Suspended jobs: %1.</source>
        <translation>Angehaltene Jobs: %1.</translation>
    </message>
    <message>
        <source>Unlisted jobs run in it.</source>
        <translation>Darin laufen nicht aufgeführte Jobs.</translation>
    </message>
    <message>
        <source>%1 from %2</source>
        <translation>%1 ab %2</translation>
    </message>
    <message>
        <source>Reserved later: %1.</source>
        <translation>Später reserviert: %1.</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1: %2</translation>
    </message>
    <message>
        <source>Drag from one corner to the opposite one. To wrap around, hold Shift and drag from a high position to a lower one.</source>
        <translation>Ziehen Sie von einer Ecke zur gegenüberliegenden. Für einen Wrap-around ziehen Sie mit Umschalt von einer hohen Position zu einer niedrigeren.</translation>
    </message>
</context>
<context>
    <name>toroid::TreeItem</name>
    <message numerus="yes">
        <source>%1 more link(s) aren&apos;t drawn.</source>
        <translation>
            <numerusform>%1 weitere Verbindung wird nicht gezeichnet.</numerusform>
            <numerusform>%1 weitere Verbindungen werden nicht gezeichnet.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 more line(s) from second parents aren&apos;t drawn.</source>
        <translation>
            <numerusform>%1 weitere Linie von zweiten Eltern wird nicht gezeichnet.</numerusform>
            <numerusform>%1 weitere Linien von zweiten Eltern werden nicht gezeichnet.</numerusform>
        </translation>
    </message>
    <message>
        <source>Select an entity to see its own.</source>
        <translation>Wählen Sie eine Entität, um ihre eigenen zu sehen.</translation>
    </message>
</context>
<context>
    <name>toroid::TreemapItem</name>
    <message>
        <source>Double-click to go deeper</source>
        <translation>Doppelklick führt tiefer</translation>
    </message>
</context>
<context>
    <name>toroid::WelcomePage</name>
    <message>
        <source>Welcome</source>
        <translation>Startseite</translation>
    </message>
</context>
</TS>
