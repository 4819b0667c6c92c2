from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex.digests import digest
from sitedex.fetch.fingerprints import fingerprint_of, fingerprints


@given(st.text("abé1٣²/.- \n\xa0"))
def test_a_fingerprint_is_that_of_the_words_without_a_digit_or_a_slash(text):
    steady = [word for word in text.split() if not any(each.isdecimal() or each == "/" for each in word)]
    assert fingerprint_of(text) == (digest(steady) if steady else None)


@pytest.mark.parametrize(
    ("news", "notice"),
    [
        ("东区将于3月5日上午停水。", "页面不存在，5秒后返回首页。"),
        ("図書館は４月１日に開館します。", "５秒後にトップへ戻ります。"),
        ("ห้องสมุดเปิด๙โมง", "ไม่พบหน้า๔๐๔"),
        ("上午/下午均可办理", "页面不存在/已删除"),
    ],
)
def test_a_digit_does_not_hide_a_sentence_without_spaces(news, notice):
    assert fingerprint_of(f"Menu {news}") != fingerprint_of(f"Menu {notice}")


@pytest.mark.parametrize(
    "notice", ["找不到{path}，请返回。", "没有名为「{name}」的页面", "找不到{name}。", "出错了，请求{id}已记录"]
)
@pytest.mark.parametrize("name", ["lamps", "台灯"])
def test_a_chinese_notice_is_alike_whatever_it_echoes(notice, name):
    def shown_at(name, request_id):
        path = f"/商品/{name}"
        return fingerprints(notice.format(path=path, name=name, id=request_id), f"https://example.org{quote(path)}")

    assert shown_at("0f3a", "a81f")[0] in shown_at(name, "77c0")
