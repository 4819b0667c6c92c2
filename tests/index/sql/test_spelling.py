"""Slips are corrected, and nothing else that people type is changed."""

from random import Random

import pytest

from tests.support.search_index import Index, document


@pytest.fixture
def index(engine):
    return Index(engine)


def suggested(index, wanted, **arguments):
    return {query: index.client.suggest(query, **arguments) for query in wanted}


def test_a_word_of_the_language_stays_and_a_slip_is_corrected(index):
    index.add({"a": "Each action has a mention in the design. We receive separate annual contacts by salad. Samovex."})
    wanted = dict.fromkeys(["vacation", "pensions", "resigned", "salary", "contract", "deceive", "manual", "resign"])
    wanted |= {"recieve": "receive", "seperate": "separate", "anual": "annual", "samovx": "samovex", "desgin": "design"}
    assert suggested(index, wanted) == wanted


def test_each_language_has_its_own_words_with_or_without_accents(index):
    index.add({"a": document("La tensión del contacto y la biblioteca.", language="es")})
    wanted = {"pensión": None, "pension": None, "contratos": None, "bibloteca": "biblioteca"}
    assert suggested(index, wanted) == wanted


def test_a_sentence_gives_a_word_more_benefit_of_the_doubt(index):
    index.add({"a": "The kaleidoscope of Dorrin shows bright glass patterns."})
    wanted = {
        "kalidoscop glass": "kaleidoscope glass",
        "Dorkin": "dorrin",
        "bright glass patterns of Dorkin": None,
        "bright glass patterns kalediscpe": None,
        "bright glass patterns kaliedoscope": "bright glass patterns kaleidoscope",
        "dorin@example.org": None,
    }
    assert suggested(index, wanted) == wanted


def test_an_abbreviation_or_a_code_stays(index):
    index.add({"a": "The same oids as in 0x3fffffff, for R and 31, and PEP 8."})
    wanted = {"OIDC": None, "the SAMW": None, "0x7fffffff": None, "R31": None, "samw": "same", "pep8": "pep 8"}
    assert suggested(index, wanted) == wanted


def test_a_language_with_a_short_list_keeps_more_words(index):
    index.add({"a": document("Sunucu dosya kaydı işlenemediğinden bağlantı kapandı.", language="tr")})
    wanted = {
        "sunucu dosya kaydı izlenemediğinden": None,
        "sunucu dosya kaydı işleenmediğinden": "sunucu dosya kaydı işlenemediğinden",
    }
    assert suggested(index, wanted) == wanted


def test_a_corrected_name_keeps_its_separators(index):
    index.add({"a": "See pgrewind, pg-rewind and pg_rewind. Call SessionBase.__init__ first."})
    wanted = {"pg_rewnid": "pg_rewind", "SessinoBase.__init__": "sessionbase.__init__"}
    assert suggested(index, wanted) == wanted


def test_a_site_without_a_list_gets_only_likely_corrections_whatever_other_sites_have(index):
    index.add({"a": "Each action has a mention in the design of annual contacts."})
    index.add({"b": "Annual contacts."}, site="blog")
    index.sql("delete from sitedex.site_language where site_id = (select id from sitedex.site where name = 'docs')")
    wanted = {"vacation": None, "pension": None, "resign": None, "anual": "annual", "contracts": "contacts"}
    assert suggested(index, wanted, site="docs") == wanted
    assert index.client.suggest("contracts", site="blog") is None


def test_slips_have_a_cost_exactly_if_so_few_lead_from_one_word_to_the_other(index):
    def after_a_slip(word):
        cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
        swapped = {left + right[1::-1] + right[2:] for left, right in cuts}
        return swapped | {left + new + right[drop:] for left, right in cuts for new in ["", *"abc"] for drop in (0, 1)}

    random = Random(0)
    ones, others = (["".join(random.choices("abc", k=random.randrange(6))) for _ in range(400)] for _ in range(2))
    costs = index.sql(
        "select one, other, sitedex.slip_cost(one, other, 1, ''), sitedex.slip_cost(one, other, 2, '') "
        "from unnest(%s::text[], %s::text[]) as pair (one, other)",
        ones,
        others,
    )
    for one, other, of_one, of_two in costs:
        assert (of_one is not None) == (other in after_a_slip(one)), (one, other)
        assert of_one is None or of_two <= of_one
        assert of_two is None or after_a_slip(one) & after_a_slip(other), (one, other)


def test_quotes_in_a_pasted_text_are_not_required(index):
    index.add(
        {
            "trouble": 'FATAL: role "andy" does not exist.',
            "commit": "Run git commit -m with a message.",
            "other": "Fix typo. The root of the broken login page has a role. Marmalade.",
        }
    )
    pasted = {
        'FATAL: role "root" does not exist': "trouble",
        'FATAL: role "marmelade" does not exist': "trouble",
        'git commit -m "fix typo"': "commit",
        'git commit -m "typo -message"': "commit",
    }
    for query, path in pasted.items():
        [best, *_] = index.client.find(query)
        assert (best.url.rpartition("/")[2], best.searched_for) == (path, None), query
        assert path not in index.ranked(query)
    assert "commit" in index.links('git commit -m "the broken login page"')
    assert index.links('"fix typo" commit') == index.links('git "fix typo" commit') == ["other"]
    assert index.links('role "root" does not exist -"fix typo"') == ["trouble"]
    assert (
        index.client.find('FATAL: role "rooot" does not exsit')[0].searched_for == 'FATAL: role "rooot" does not exist'
    )
