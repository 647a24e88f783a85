<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Example Cyclopaedia, first edition</title></titleStmt>
      <publicationStmt><p>Written for Encyclograph as an example. No such work was ever printed.</p></publicationStmt>
      <sourceDesc>
        <bibl><title>The Example Cyclopaedia</title><edition>first</edition><date>1809</date></bibl>
      </sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <pb n="1"/>
      <entry xml:id="beethoven">
        <form type="lemma"><orth>Beethoven</orth></form>
        <sense><def>Ludwig van, a German composer, born at Bonn in 1770, and now living at Vienna, where his symphonies and sonatas for the piano are thought very bold.</def></sense>
      </entry>
      <entry xml:id="berlin">
        <form type="lemma"><orth>Berlin</orth></form>
        <sense><def>a large city of Germany, on the river Spree, the capital of Prussia and the residence of its king. It has a royal academy of sciences, a manufactory of porcelain, and about 150,000 inhabitants.</def></sense>
      </entry>
      <entry xml:id="cell">
        <form type="lemma"><orth>Cell</orth></form>
        <sense><def>a small room in a monastery or a prison, in which a monk or a prisoner lives and sleeps alone.</def></sense>
      </entry>
      <entry xml:id="herschel">
        <form type="lemma"><orth>Herschel</orth></form>
        <sense><def>William, an astronomer, born at Hanover in 1738, and long settled in England. With a telescope of his own making he discovered a new planet in 1781. See <ref target="#planet">Planet</ref>.</def></sense>
      </entry>
      <pb n="2"/>
      <entry xml:id="london">
        <form type="lemma"><orth>London</orth></form>
        <sense><def>the capital city of England, on the river Thames, and the greatest port of Europe, with near a million of inhabitants.</def></sense>
      </entry>
      <entry xml:id="musick">
        <form type="lemma"><orth>Musick</orth></form>
        <sense><def>the art of arranging sounds, by melody, harmony and rhythm, so as to please the ear, whether with the voice or with instruments.</def></sense>
      </entry>
      <entry xml:id="planet">
        <form type="lemma"><orth>Planet</orth></form>
        <sense><def>a heavenly body which moves in an orbit round the sun, and has no light of its own. Seven are known, beside four very small ones lately found. See <ref target="#venus">Venus</ref>.</def></sense>
      </entry>
      <entry xml:id="sand-box">
        <form type="lemma"><orth>Sand-box</orth></form>
        <sense><def>a small vessel of pewter or wood with a pierced lid, from which fine sand is strewed upon fresh writing to dry the ink.</def></sense>
      </entry>
      <pb n="3"/>
      <entry xml:id="spirit-of-wine">
        <form type="lemma"><orth>Spirit of Wine</orth></form>
        <sense><def>or Alcohol, a colourless, volatile and inflammable liquid, obtained by the distillation of wine and other fermented liquors, and the cause of their intoxicating power.</def></sense>
      </entry>
      <entry xml:id="venus">
        <form type="lemma"><orth>Venus</orth></form>
        <sense><def>the second planet from the sun, and the brightest of all, seen by turns as the morning and the evening star.</def></sense>
      </entry>
      <entry xml:id="washington">
        <form type="lemma"><orth>Washington</orth></form>
        <sense><def>George, an American general and the first president of the United States, born in Virginia in 1732, died in 1799. He commanded the army in the war of independence.</def></sense>
      </entry>
    </body>
  </text>
</TEI>
