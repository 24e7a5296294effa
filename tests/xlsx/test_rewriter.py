import pytest

from xlhyper.formulas.portable.plain import NoPlainForm
from xlhyper.xlsx.rewriter import Rewriter, rewrite
from xlhyper.xlsx.syntax import depth


def test_unguarded_text():
    assert rewrite("2*hyper_mean(A1, B1+1 ,7)", guarded=False) == "2*(7*(B1+1)/MAX(A1,1))"


def test_an_at_sign_on_our_call_goes():
    assert rewrite("_xlfn.SINGLE(CARDS_SEEN(A1))+_xlfn.SINGLE(A:A)", guarded=False) == (
        "(7+MAX(0,A1-1))+_xlfn.SINGLE(A:A)"
    )


def test_a_filled_column_keeps_each_rows_own_cells():
    rewriter = Rewriter(guarded=False)
    for row in range(1, 5):
        rest = f"""&"B{row} {{0}}"&'A1 {{x}}'!$C{row}&T[A1]&LOG10(SUM(D1:D{row},{{1,2}}))"""
        assert rewriter.rewrite(f"HYPER_MEAN($A$1,B{row},7){rest}") == f"(7*B{row}/MAX($A$1,1)){rest}"


def test_the_length_limit_is_exact_in_a_filled_column():
    rewriter = Rewriter()
    for row in range(1, 4):
        assert len(rewriter.rewrite(f"A{row}" + "+1" * 4095)) == 8192
    with pytest.raises(NoPlainForm, match="8,192"):
        rewriter.rewrite("A10" + "+1" * 4095)


def test_depth_ignores_text_and_names():
    assert depth("""A(B("((("),'(('!A1,T[((],C(D()))""") == 3
