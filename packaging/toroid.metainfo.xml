<?xml version="1.0" encoding="UTF-8"?>
<!-- The German texts are model-translated. -->
<component type="desktop-application">
  <id>toroid</id>
  <name>Toroid</name>
  <summary>Emulate, replay and administer Slurm-style clusters</summary>
  <summary xml:lang="de">Slurm-artige Cluster emulieren, zurückspulen und verwalten</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Toroid emulates a cluster from its Slurm configuration, and schedules jobs on it: on shared nodes with GPUs, on
      nodes that reboot into other modes, under a power cap, or on a BlueGene/Q torus.
    </p>
    <p xml:lang="de">
      Toroid emuliert einen Cluster anhand seiner Slurm-Konfiguration und plant darauf Jobs ein: auf geteilten Knoten mit
      GPUs, auf Knoten, die in andere Modi neu starten, unter einer Leistungsgrenze oder auf einem BlueGene/Q-Torus.
    </p>
    <p>
      It keeps the whole history in one file, rewinds to any moment, and forks it to show what a change would do. It also
      runs jobs on this computer, and administers and records real Slurm clusters.
    </p>
    <p xml:lang="de">
      Es hält den ganzen Verlauf in einer Datei fest, spult zu jedem Zeitpunkt zurück und zeigt an einer Kopie, was eine
      Änderung bewirken würde. Außerdem führt es Jobs auf diesem Rechner aus, verwaltet echte Slurm-Cluster und zeichnet
      sie auf.
    </p>
  </description>
  <launchable type="desktop-id">toroid.desktop</launchable>
  <provides>
    <binary>toroid</binary>
    <binary>toroidctl</binary>
    <mediatype>application/x-toroid</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
