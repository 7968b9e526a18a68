"""Events, checkpoints, saved games and notes between nodes mean what they did in each release."""

import pytest

from tests.releases.forms import all_forms, meaning
from tests.releases.samples import all_samples
from tests.releases.sets import SAMPLES, all_sets, read_lines

FORMS = all_forms()


def recorded(*kinds):
    for folder in all_sets():
        samples = read_lines(folder / SAMPLES)
        for name in dict.fromkeys(sample["form"] for sample in samples):
            if not kinds or name.split()[0] in kinds:
                chosen = [sample for sample in samples if sample["form"] == name]
                yield pytest.param(name, chosen, id=f"{folder.name}-{name.replace(' ', '-')}")


def cut_to(old, new, trailing=False):
    """`new` without the named fields that `old` lacks, or the trailing ones if that is asked."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(old[name], new[name], trailing) for name in new if name in old}
    if isinstance(old, list) and isinstance(new, list):
        shared = [cut_to(*pair, trailing) for pair in zip(old, new, strict=False)]
        return shared if trailing else shared + new[len(old) :]
    return new


@pytest.mark.parametrize(("name", "samples"), list(recorded()))
def test_what_a_release_wrote_is_read_with_the_same_meaning(name, samples):
    for sample in samples:
        today = meaning(FORMS[name].load(sample["format"], sample["text"]))
        assert cut_to(sample["means"], today) == sample["means"]


@pytest.mark.parametrize(("name", "samples"), list(recorded("note", "envelope")))
def test_a_node_of_a_release_finds_its_fields_in_todays_notes(name, samples):
    form = FORMS[name]
    for sample in samples:
        old = form.parse(sample["text"])
        new = form.parse(form.dump(form.load(sample["format"], sample["text"])))
        assert cut_to(old, new, trailing=True) == old


def test_todays_forms_can_all_be_recorded():
    samples = list(all_samples())
    assert {sample["form"] for sample in samples} == FORMS.keys()
    for sample in samples:
        value = FORMS[sample["form"]].load(sample["format"], sample["text"])
        assert meaning(value) == sample["means"]
