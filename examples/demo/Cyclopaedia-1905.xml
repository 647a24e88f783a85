<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Example Cyclopaedia, third edition</title></titleStmt>
      <publicationStmt><p>Written for Encyclograph as an example. No such work was ever printed.</p></publicationStmt>
      <sourceDesc>
        <bibl><title>The Example Cyclopaedia</title><edition>third</edition><date>1905</date></bibl>
      </sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <pb n="1"/>
      <entry xml:id="alcohol">
        <form type="lemma"><orth>Alcohol</orth></form>
        <sense><def>or Ethanol, a colourless, volatile and inflammable liquid, a compound of carbon, hydrogen and oxygen, produced by the fermentation of sugar; used in drinks, as a solvent and as a fuel.</def></sense>
      </entry>
      <entry xml:id="beethoven">
        <form type="lemma"><orth>Beethoven</orth></form>
        <sense><def>Ludwig van (1770–1827), German composer, born at Bonn, who lived at Vienna. His nine symphonies, his quartets and his sonatas for the piano lead from the classical to the romantic style. See <ref target="#music">Music</ref>.</def></sense>
      </entry>
      <entry xml:id="berlin">
        <form type="lemma"><orth>Berlin</orth></form>
        <sense><def>the capital of Prussia and, since 1871, of the German Empire, a city on the river Spree, with a university, great electrical works, an underground railway, and about 2,000,000 inhabitants.</def></sense>
      </entry>
      <entry xml:id="cell">
        <form type="lemma"><orth>Cell</orth></form>
        <sense><def>1) In biology, the smallest living unit of plants and animals, a minute mass of protoplasm with a nucleus and a membrane, which multiplies by division. 2) In electricity, a vessel with two electrodes in an acid or other electrolyte, which yields an electric current by chemical action; several make a battery.</def></sense>
      </entry>
      <pb n="2"/>
      <entry xml:id="herschel">
        <form type="lemma"><orth>Herschel</orth></form>
        <sense><def>1) William (1738–1822), astronomer, born at Hanover, who built great telescopes in England and in 1781 discovered the planet Uranus. 2) Caroline (1750–1848), astronomer, his sister. She discovered several comets, and received the gold medal of the Astronomical Society.</def></sense>
      </entry>
      <entry xml:id="london">
        <form type="lemma"><orth>London</orth></form>
        <sense><def>the capital city of England and of the United Kingdom, on the river Thames; with its suburbs it has above six millions of inhabitants.</def></sense>
      </entry>
      <entry xml:id="music">
        <form type="lemma"><orth>Music</orth></form>
        <sense><def>the art of arranging sounds in time, by melody, harmony and rhythm, for the voice or for instruments. See <ref>Opera</ref>.</def></sense>
      </entry>
      <entry xml:id="planet">
        <form type="lemma"><orth>Planet</orth></form>
        <sense><def>a heavenly body which moves in an orbit round the sun and shines by reflected light. There are eight great planets, and some five hundred asteroids. See <ref target="#venus">Venus</ref>.</def></sense>
      </entry>
      <pb n="3"/>
      <entry xml:id="telephone">
        <form type="lemma"><orth>Telephone</orth></form>
        <sense><def>an instrument which carries speech to a distance by turning sound into an electric current in a wire; patented by Bell in 1876.</def></sense>
      </entry>
      <entry xml:id="venus">
        <form type="lemma"><orth>Venus</orth></form>
        <sense><def>the second planet from the sun, nearly as large as the earth, and wrapped in a dense atmosphere which hides its surface.</def></sense>
      </entry>
      <entry xml:id="washington">
        <form type="lemma"><orth>Washington</orth></form>
        <sense><def>the capital city of the United States, on the river Potomac, in the District of Columbia; founded in 1790, and the seat of the president and of Congress.</def></sense>
      </entry>
    </body>
  </text>
</TEI>
