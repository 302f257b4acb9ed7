<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-toroid">
    <comment>Toroid cluster history</comment>
    <!-- Model-translated. -->
    <comment xml:lang="de">Toroid-Clusterverlauf</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="toroid"/>
    <glob pattern="*.toroid"/>
    <!-- Above SQLite's own 50. The application id is at byte 68. -->
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="big32" offset="68" value="0x544F524F"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
