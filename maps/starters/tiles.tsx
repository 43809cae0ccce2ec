<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="tiles.png" width="128" height="64"/>
 <tile id="2" type="Slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="Slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4" type="Slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5" type="OneWay"/>
 <tile id="6" type="Ladder"/>
 <tile id="7" type="Spikes"/>
 <tile id="8" type="Spring"/>
 <tile id="9" type="Ice"/>
 <tile id="10" type="Water"/>
 <tile id="11" type="Coin"/>
 <tile id="12" type="Key"/>
 <tile id="13" type="Door"/>
 <tile id="14" type="Checkpoint"/>
 <tile id="15" type="Goal"/>
 <tile id="16" type="Enemy"/>
 <tile id="17" type="Player"/>
 <tile id="18" type="MovingPlatform"/>
 <tile id="19" type="CoinBlock"/>
 <tile id="20" type="Decoration"/>
 <tile id="21" type="Decoration"/>
 <tile id="22" type="Decoration"/>
 <tile id="23" type="Decoration"/>
 <tile id="24" type="Slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="25" type="Slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="26" type="Slope">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,8 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="27" type="SpeedItem"/>
 <tile id="28" type="DoubleJump"/>
 <tile id="29" type="Decoration"/>
 <tile id="30" type="Decoration"/>
 <tile id="31" type="Decoration"/>
</tileset>
