from align.encoders.packing import WordPacker


def bracket(piece):
    return f"[{piece}]".encode()


def test_pieces_end_at_ascii_punctuation_and_keep_other_letters():
    assert WordPacker(bracket)("Sea-port, (Köln); 1810–23").decode() == "[sea][port][köln][1810–23]"


def test_case_is_kept_on_request():
    assert WordPacker(bracket, keeps_case=True)("Bath, bath") == b"[Bath][bath]"


def test_a_word_is_worked_out_once():
    asked = []
    packer = WordPacker(lambda piece: asked.append(piece) or bracket(piece))
    assert packer("a b a, B c d e") == b"[a][b][a][b][c][d][e]"
    assert asked == list("abcde")
