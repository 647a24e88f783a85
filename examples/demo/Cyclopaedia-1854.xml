<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Example Cyclopaedia, second edition</title></titleStmt>
      <publicationStmt><p>Written for Encyclograph as an example. No such work was ever printed.</p></publicationStmt>
      <sourceDesc>
        <bibl><title>The Example Cyclopaedia</title><edition>second</edition><date>1854</date></bibl>
      </sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <pb n="1"/>
      <entry xml:id="alcohol">
        <form type="lemma"><orth>Alcohol</orth></form>
        <sense><def>a colourless, volatile and inflammable liquid, produced by the fermentation of sugar and obtained by distillation; it is the intoxicating part of wine and beer.</def></sense>
      </entry>
      <entry xml:id="beethoven">
        <form type="lemma"><orth>Beethoven</orth></form>
        <sense><def>Ludwig van, a German composer, born at Bonn in 1770, died at Vienna in 1827. Though deaf in his later years, he wrote nine symphonies, an opera, and many sonatas for the piano. See <ref target="#music">Music</ref>.</def></sense>
      </entry>
      <entry xml:id="berlin">
        <form type="lemma"><orth>Berlin</orth></form>
        <sense><def>a large city of Germany, on the river Spree, the capital of Prussia and the residence of its king. It has a university, a royal academy of sciences, five railways, and about 440,000 inhabitants.</def></sense>
      </entry>
      <entry xml:id="cell">
        <form type="lemma"><orth>Cell</orth></form>
        <sense><def>1) A small room in a monastery or a prison, in which a monk or a prisoner lives and sleeps alone. 2) In physiology, the smallest living unit of plants and animals, a minute bag of membrane with a nucleus, seen only under the microscope.</def></sense>
      </entry>
      <pb n="2"/>
      <entry xml:id="herschel">
        <form type="lemma"><orth>Herschel</orth></form>
        <sense><def>1) William, an astronomer, born at Hanover in 1738, died at Slough in 1822. He built great telescopes, and in 1781 discovered the planet Uranus. 2) Caroline, his sister, an astronomer, born at Hanover in 1750, died there in 1848. She discovered several comets, and compiled a catalogue of stars.</def></sense>
      </entry>
      <entry xml:id="london">
        <form type="lemma"><orth>London</orth></form>
        <sense><def>the capital city of England and of the United Kingdom, on the river Thames, and the greatest port of the world, with above two millions of inhabitants.</def></sense>
      </entry>
      <entry xml:id="music">
        <form type="lemma"><orth>Music</orth></form>
        <sense><def>the art of arranging sounds, by melody, harmony and rhythm, so as to please the ear and move the passions, whether with the voice or with instruments.</def></sense>
      </entry>
      <entry xml:id="planet">
        <form type="lemma"><orth>Planet</orth></form>
        <sense><def>a heavenly body which moves in an orbit round the sun, and has no light of its own. Eight are known, Neptune having been found in 1846. See <ref target="#venus">Venus</ref>.</def></sense>
      </entry>
      <pb n="3"/>
      <entry xml:id="sand-box">
        <form type="lemma"><orth>Sand-box</orth></form>
        <sense><def>a small vessel with a pierced lid, from which fine sand is strewed upon fresh writing to dry the ink; now giving way to blotting paper.</def></sense>
      </entry>
      <entry xml:id="spirit-of-wine">
        <form type="lemma"><orth>Spirit of Wine</orth></form>
        <sense><def>see <ref target="#alcohol">Alcohol</ref>.</def></sense>
      </entry>
      <entry xml:id="venus">
        <form type="lemma"><orth>Venus</orth></form>
        <sense><def>the second planet from the sun, nearly as large as the earth, seen by turns as the morning and the evening star.</def></sense>
      </entry>
      <entry xml:id="washington">
        <form type="lemma"><orth>Washington</orth></form>
        <sense><def>George, an American general and the first president of the United States, born in Virginia in 1732, died in 1799. He commanded the army in the war of independence.</def></sense>
      </entry>
    </body>
  </text>
</TEI>
