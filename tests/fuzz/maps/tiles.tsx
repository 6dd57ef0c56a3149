<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="2" margin="0" spacing="0">
 <tileoffset x="0" y="1"/>
 <image source="tiles.png" width="16" height="16" trans="ff00ff"/>
</tileset>
