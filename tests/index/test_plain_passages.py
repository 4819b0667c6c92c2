from random import Random

import pytest

from sitedex.document import Section
from sitedex.index.passages import cut
from sitedex.index.plain_passages import plain_texts


@pytest.mark.parametrize("seed", range(20))
def test_each_passage_gets_the_text_of_its_own_markdown(seed):
    random = Random(seed)
    lines = [" ".join(f"größe{random.randrange(10**6)}" for _ in range(random.randint(1, 30))) for _ in range(80)]
    forms = [
        "{}",
        "12. {}",
        "- [{}](https://example.org/a/b?c=1)",
        "```python\n{}\n```",
        "> `--{}`",
        "{} ![a picture](b.png)",
    ]
    markdown = "\n\n".join(random.choice(forms).format(line) for line in lines)
    section, passages = Section("\n".join(lines), markdown=markdown), cut(markdown)

    texts = plain_texts(section, passages)

    assert len(passages) > 3
    assert "".join(texts) == section.text
    for text, passage in zip(texts, passages, strict=True):
        assert len([word for word in text.split() if word not in markdown[passage.start : passage.end]]) <= 2
