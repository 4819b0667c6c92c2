import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitedex import urls
from sitedex.actions import is_a_command, is_a_scripts_action, is_action_url

HOME = "https://delete.example.org"
SECRET = "5c1d9e7f3a2b4c6d8e0f1a2b3c4d5e6f"
WITH_TOKENS = """
    /doku.php?id=rota&rev=17&sectok={} /mod.php?sesskey={}&hide=7 /post.php?post=5&_wpnonce={} /a?_ajax_nonce={}
    /a?csrfmiddlewaretoken={} /a?_csrf={} /a?XSRF-TOKEN={} /a?authenticity_token={} /a?_token={} /a?csrfKey={}
    /a?__RequestVerificationToken={} /a.jspa?atl_token={} /a?form_key={} /a?p_auth={} /a?SecurityID={} /a?nonce={}
    /index.php?topic=4;sesc={} /index.php?option=com_users&{}=1 /index.php?title=Rota&token={}%2B%5C
    /index.php?title=Rota&action=rollback&token={} /comment/4/approve?token={} /viewtopic.php?mode=delete&hash={}
    /unsubscribe?token={} /a?wpEditToken={} /a?_authenticator={} /a?formhash={} /a?_xfToken={} /a?requesttoken={}
    /a?__elgg_token={} /a;csrf={} /cart/delete/id/4/form_key/{}/ /a?_wpnonce={}&expires=1 /a?action=delete&check={}
    /flag/flag/bookmark/4?token={} /a?next=/b&sectok={}
""".split()
NAMED = """
    /notes.php?action=delete&id=4 /a?do=revert&rev=1 /a?op=remove /a?cmd=TRASH /a?task=article.unpublish /a?mode=del
    /a?action=deleteUser /a?action=deleteall /a?action=bulk_delete /a?tx_news%5Baction%5D=delete /a?_method=DELETE
    /a?fuseaction=news.delete /a?delete=4 /a?unsubscribe /a?remove_item=7 /a?deleteId=3 /a?del=3 /shop?add-to-cart=12
    /a?do=edit /a?action=watch /a?action=markpatrolled /a?aktion=l%C3%B6schen /a?x=1;action=deletemsg /a?do=logout
    /a?what=delete&id=4 /index.php?r=post%2Fdelete&id=4 /notes/4/delete /notes/delete/4/ /delete.php?id=4
    /a?action=%64elete /unsubscribe?email=ann%40example.org /a?action=archive&id=4 /a?action=cancelorder /a?approve=4
    /a?action=optout /a?item_delete=4 /a?actionName=delete /a?type=delete&item=4 /a?do%5Bsave%5D=1 /a?act=delete-post
    /orders/4/cancel /wiki/Rota/revert?rev=3 /files/delete?file=a.txt /pages/removepage.action?pageId=4
    /unsubscribe?u=a&e=b /delete_post.php?id=4 /notes/4/delete.json /unsubscribe/ann@example.org?id=4
""".split()
HARMLESS = """
    / /help/delete-your-account /api/remove.html /api/users/delete /docs/3/remove.html /docs/delete?page=2
    /wiki?title=Rollback /wiki?title=Rollback&oldid=4 /doku.php?id=delete /search?q=delete&id=4 /?s=unsubscribe
    /a?action=view /a?action=history /a?action=download&id=4 /a?do=export_xhtml /a?action=showAddress /a?section=remove
    /a?show_deleted=1 /a?deleted=1 /a?reset=1 /a?watch=intro /a?post=5 /a?archive=2024 /a?hideminor=1 /a?annonce=4
    /a?delivery=1 /a?model=del /api?method=list.removed /a?topic=csrf /2024/05/how-to-delete /a?mode=marketing
    /report.pdf?token=abc123&expires=1900000000 /report.pdf?X-Amz-Signature=abc&X-Amz-Security-Token=def
    /o/report.pdf?alt=media&token=abc /report.pdf?oauth_nonce=abc&oauth_signature=def /report.pdf?sv=1&sp=r&sig=abc
    /upload/2024/a.pdf?token=abc /install/guide?token=abc&expires=1 /get?nonce=abc&token=def&exp=1 /a?security_id=ACME
    /blog/2024/05/rollback /help/articles/360/delete /faq?id=4&category=trash /a?highlight=delete&id=4 /a?action=archive
    /a?event=annual-update /a?a=how-to-delete-accounts /a?transaction=buy /a?action=showUpdate /a?cancel=policy
    /get?file=delete /help/delete-account?id=4
""".split()


@pytest.mark.parametrize("target", WITH_TOKENS)
def test_a_token_makes_an_action_and_is_no_part_of_its_identity(target):
    url = urls.normalise(HOME + target.format(SECRET))
    assert is_action_url(HOME + target.format(SECRET))
    assert is_action_url(url)
    assert url == urls.normalise(HOME + target.format(SECRET[::-1]))


@pytest.mark.parametrize("target", NAMED)
def test_named_actions(target):
    assert is_action_url(HOME + target)


@pytest.mark.parametrize("target", HARMLESS)
def test_pages_about_actions_and_signed_downloads_stay_as_they_are(target):
    assert not is_action_url(HOME + target)
    assert urls.normalise(HOME + target) == HOME + target


@pytest.mark.parametrize(
    ("linked", "stored"),
    [
        ("/a?PHPSESSID={};topic=4", "/a?topic=4"),
        ("/a?topic=4;jsessionid={}", "/a?topic=4"),
        ("/a?ASP.NET_SessionId={}", "/a"),
        ("/share?u=%2Fa%3Bjsessionid%3D{}%3Fp%3D4", "/share?u=%2Fa%3Bjsessionid%3D%3Fp%3D4"),
        ("/login?next=%2Fa%3Fp%3D4%26sectok%3D{}", "/login?next=%2Fa%3Fp%3D4%26sectok%3D"),
        ("/login?next=/a?PHPSESSID={}", "/login?next=/a?PHPSESSID="),
    ],
)
def test_a_secret_goes_wherever_it_stands_in_a_query(linked, stored):
    assert urls.normalise(HOME + linked.format(SECRET)) == HOME + stored


@given(
    st.sampled_from([*WITH_TOKENS, *NAMED]),
    st.lists(st.sampled_from(["lang=de", "page=2", "utm_source=mail", "PHPSESSID=1", "x", "ref=a%3Fb"]), max_size=3),
)
def test_further_parameters_hide_no_action(target, others):
    url = HOME + target.format(SECRET) + "".join(others and ["&" if "?" in target else "?", "&".join(others)])
    stored = urls.normalise(url)
    assert is_action_url(stored)
    assert SECRET not in stored
    assert urls.normalise(stored) == stored


@pytest.mark.parametrize(
    ("paths", "text", "for_a_visitor", "for_a_member"),
    [
        ("/cart/clear /shop/basket/add/mug /wiki/revert/Rota /page/purge/rota /cart/empty.php", "More", True, True),
        ("/posts/hello/delete /history/clear/", "Remove this entry", True, True),
        ("/posts/hello/delete /users/ban/ann /inbox/mark-all-read /clear-cache /deleteAccount.do", "More", False, True),
        ("/help/delete-your-account /api/reference/delete /commands/reset.html /commands/del/", "Delete", False, False),
        ("/wiki/Revert /tags/delete /user-guide/restore/ /hr/leave /cart /trash/Plan.pdf", "Revert", False, False),
        ("/backups/restore /travel/cancel", "How to do it", False, False),
        ("/publish/Books /publish/delete-old-drafts", "More", False, False),
    ],
)
def test_a_verb_in_the_path_needs_another_sign(paths, text, for_a_visitor, for_a_member):
    for path in paths.split():
        found = [
            is_a_command(HOME + path, f"{HOME}/publish/rota", text, has_credentials=each) for each in (False, True)
        ]
        assert found == [for_a_visitor, for_a_member], path


@pytest.mark.parametrize(
    ("targets", "acts"),
    [
        ("/api/notes?_csrf={} /ajax.php?action=load_posts&_wpnonce={} /api/install?_csrf={} /api/cli/delete", False),
        ("/api/markRead?_csrf={} /api/like/rota?_csrf={} /ajax.php?action=trash&_wpnonce={} /cart/clear", True),
    ],
)
def test_a_scripts_token_makes_an_action_only_with_a_verb(targets, acts):
    for target in targets.split():
        assert is_a_scripts_action(HOME + target.format(SECRET), f"{HOME}/install") is acts, target
