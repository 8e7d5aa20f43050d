import pytest

from tf_faceinpaint import InputError
from tf_faceinpaint.cli.train import MODELS
from tf_faceinpaint.training.objectives import OBJECTIVES
from tf_faceinpaint.training.recipe import CONFIGS, Run
from tf_faceinpaint.training.session import Request, load_recipe


@pytest.fixture
def load(tmp_path):
    return lambda model, recipe=None, *settings: load_recipe(Request(model, [], tmp_path / "run", recipe, settings))


def test_every_model_has_a_recipe_and_every_recipe_loads(load):
    assert set(MODELS) == set(OBJECTIVES) and all(load(model).model == model for model in MODELS)
    for path in CONFIGS.glob("*.toml"):
        assert load(next(model for model in MODELS if path.name.startswith(model)), str(path)).run.batch > 0


def test_the_paper_recipes_have_the_papers_numbers(load):
    first, second = load("reference_guided", "paper"), load("attribute_vae", "paper")
    assert (first.objective.critic_steps, first.objective.l1, first.objective.adversarial) == (3, 1, 1)
    weights = second.objective.appearance, second.objective.kl, second.objective.adversarial, second.objective.attribute
    assert weights == (20, 20, 1, 1) and (second.run.batch, second.objective.rate) == (8, 1e-4)
    for model in ("reference_guided", "attribute_vae"):
        assert [load(model, name).network["side"] for name in ("paper", "small")] == [256, 128]


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("objective.rtae=1", "unknown key objective.rtae; .* takes rate"),
        ("network.depth=3", "unknown key network.depth"),
        ("rate=1", "not TABLE.KEY=VALUE"),
        ("run.batch=0", "whole number, 1 or more"),
        ("run.batch=2.5", "whole number"),
        ("run.batch=true", "whole number"),
        ("objective.rate=fast", "must be a number"),
        ("objective.rate=nan", "must be a number"),
        ("objective.rate=-1", "0 or more"),
        ("data.masks=2", "from 0 to 1"),
        ("network.refine=0", "true or false"),
        ("network.side=100", "one of 32, 64, 128, 256"),
        ("network.width=0", "4 or more"),
        ("run.minutes=0", "needs a limit"),
    ],
)
def test_a_wrong_key_or_value_is_named(load, setting, message):
    with pytest.raises(InputError, match=message):
        load("reference_guided", None, setting)


def test_a_file_as_windows_saves_it_loads_and_a_wrong_one_is_named(load, tmp_path):
    text, path = (CONFIGS / "mobile.toml").read_text(), tmp_path / "my.toml"
    path.write_text(text, "utf-8-sig", newline="\r\n")
    assert load("mobile", str(path)) == load("mobile")
    for wrong, message in (
        ("[run", "not a TOML"),
        ("[optimiser]", "unknown key optimiser"),
        ("model = 'x'", "for 'x'"),
    ):
        path.write_text(wrong)
        with pytest.raises(InputError, match=message):
            load("mobile", str(path))


def test_the_schedule_follows_whichever_limit_is_nearer():
    run = Run(steps=110, minutes=10, warmup=10, decay=0.5)
    assert [run.progress(*at) for at in ((5, 0), (60, 60), (20, 450))] == [0, 0.5, 0.75]
    assert [run.rate(*at) for at in ((0, 0), (60, 0.5), (110, 1))] == pytest.approx([0.1, 1, 0.02])
    assert [run.is_over(*at) for at in ((109, 599), (110, 0), (0, 600))] == [False, True, True]


@pytest.mark.parametrize("key", ["contrast", "learns"])
def test_removed_key_is_unknown_in_a_setting_and_in_a_file(load, tmp_path, key):
    with pytest.raises(InputError, match=f"unknown key objective.{key}; "):
        load("mobile", None, f"objective.{key}=1")
    path = tmp_path / "recipe.toml"
    path.write_text(f"[run]\nsteps = 1\n[objective]\n{key} = 1\n")
    with pytest.raises(InputError, match=f"unknown key objective.{key}; "):
        load("mobile", str(path))
