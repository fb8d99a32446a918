<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="garden" tilewidth="16" tileheight="16" tilecount="12" columns="6">
 <image source="garden.png" width="96" height="32"/>
 <tile id="4" type="stream"/>
 <tile id="6" type="floor"/>
 <tile id="7" type="wall"/>
 <tile id="8" type="wall"/>
 <tile id="9" type="marsh"/>
</tileset>
