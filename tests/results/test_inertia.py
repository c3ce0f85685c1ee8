import numpy as np
import pytest
from scipy.stats import chi2_contingency

import stepclust
from stepclust.data.matrix import numbered
from stepclust.data.problem import Problem
from stepclust.data.table import Table
from stepclust.document.spans import line_width, plain
from stepclust.panes.inertia import moment_lines, node_lines, partition_lines
from stepclust.results.inertia import hierarchy_inertia, node_inertia, partition_inertia
from stepclust.results.variables import variables_of

MANUALS = "inertia", "countries", "--over", "raw"


def problem_of(values, **discrete):
    names = tuple(f"東京 variable {place}" for place in range(values.shape[1]))
    return Problem(Table(numbered(len(values)), names, values.astype(float), discrete))


def test_the_manuals_node_contributions(command, manual):
    found = command(*MANUALS, "--format", "json").json()
    assert np.round(found["contributions"]).tolist() == manual["node_contributions"]
    assert "Homicide makes 63%" in command(*MANUALS).out


def test_the_manuals_partition_tables(command, manual, tmp_path):
    printed, path = manual["partition"], tmp_path / "Cla"
    np.savetxt(path, printed["clusters"], "%d")
    found = command(*MANUALS, "--partition", path, "--format", "json").json()
    for key in "contributions", "explanations":
        assert np.round(found[key]).tolist() == printed[key]
    for key in "total", "between", "ratio":
        assert found[key] == pytest.approx(printed[key], rel=1e-4)
    assert command(*MANUALS, "--clusters", 3, "--format", "json").json() == found
    text = command(*MANUALS, "--clusters", 3).out
    assert "[-85]" in text and "R = between / total = 0.4709" in text


@pytest.mark.parametrize("seed", range(4))
def test_discrete_moments_are_chi_squared(seed):
    random = np.random.default_rng(seed)
    codes, clusters = random.integers(0, [2, 5], (80, 2)), random.integers(1, 5, 80)
    problem = problem_of(np.empty((80, 0)), a=tuple(map(str, codes[:, 0])), b=tuple(map(str, codes[:, 1])))
    found = partition_inertia(variables_of(problem, discrete=True), clusters)
    for column, moment in zip(codes.T, found.variable_moments, strict=True):
        table = np.eye(4)[clusters - 1].T @ np.eye(column.max() + 1)[column]
        assert moment == pytest.approx(chi2_contingency(table, correction=False).statistic)
    assert found.moments.total == pytest.approx(80 * (1 + 4))
    assert found.contributions.sum(axis=1) == pytest.approx(100)


@pytest.mark.parametrize("discrete", [False, True])
@pytest.mark.parametrize("method", ["single", "centroid", "ward", "diana"])
@pytest.mark.parametrize("seed", range(3))
def test_huygens_at_every_level(seed, method, discrete):
    random = np.random.default_rng(seed)
    problem = problem_of(random.integers(0, 3, (25, 3)) if seed else random.normal(1e6, 1, (25, 3)))
    variables, tree = variables_of(problem, discrete), stepclust.hierarchy(problem.distances, method)
    nodes = hierarchy_inertia(variables, tree)
    for level in range(1, 26):
        found = partition_inertia(variables, tree.cut(level))
        total, within, between = found.moments
        assert total == pytest.approx(within + between)
        assert found.row_moments.sum() == pytest.approx(between)
        assert nodes.row_moments[: 25 - level].sum() == pytest.approx(within)
        assert nodes.ratios[level - 1] == pytest.approx(found.moments.ratio)
    for merge, pair in enumerate(tree.children.tolist()):
        assert node_inertia(variables, *map(tree.members, pair)).cells[0] == pytest.approx(nodes.cells[merge])


def test_equal_means_give_zeros():
    problem = problem_of(np.full((7, 2), 0.1))
    nodes = hierarchy_inertia(variables_of(problem), stepclust.hierarchy(problem.distances))
    assert not nodes.contributions.any() and not nodes.ratios.any()
    balanced = variables_of(problem_of(np.array([[0.1], [0.7], [0.3], [0.5]])))
    found = partition_inertia(balanced, np.array([1, 1, 3, 3]))
    assert not found.contributions.any() and not found.explanations.any() and found.moments.ratio == 0


@pytest.mark.parametrize("width", [1, 12, 30, 78])
def test_the_pane_is_bounded(width):
    variables = variables_of(problem_of(np.random.default_rng(0).normal(size=(900, 40))))
    found = partition_inertia(variables, np.arange(900) % 400 + 1)
    table = partition_lines(found, width, current=399)
    node = node_lines(node_inertia(variables, [0, 1], [2]), width, "left", "right")
    assert max(map(line_width, [*table, *node, *moment_lines(found.moments, width)])) <= width
    assert max(len(table), len(node)) < 30
    assert width < 30 or any(plain(line).startswith("▸400") for line in table)


def test_text_columns_are_discrete(command, tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text("name,coat,=size\na,fur,big\nb,fur,big\nc,scales,small\nd,scales,big\ne,scales,small\n")
    found = command("inertia", path, "--clusters", 2, "--format", "json").json()
    assert found["discrete"] and found["categories"][:2] == ["coat=fur", "coat=scales"]
    assert found["category_contributions"][0][0] > 0 > found["category_contributions"][0][1]
    assert "χ²" in command("inertia", path, "--clusters", 2).out
    assert "commoner" in command("inertia", path).out
    assert command("inertia", path, "--format", "csv").out.startswith("node,coat,'=size,")


@pytest.mark.parametrize(
    "arguments, words",
    [
        (["bacteria"], "holds only distances"),
        (["countries", "--column", "2"], "--partition"),
        (["countries", "--partition", "x", "--clusters", "2"], "leave out --clusters"),
    ],
)
def test_refusals(command, arguments, words):
    result = command("inertia", *arguments)
    assert result.code == 2 and words in result.err


def test_a_node_is_explained_by_what_made_its_distance(command):
    found = command("inertia", "countries", "--format", "json").json()
    tree = stepclust.hierarchy("countries")
    pair = sorted(map(tree.labels.index, ["Ireland (North)", "USA"]))
    shares = dict(zip(found["variables"], found["contributions"][tree.children.tolist().index(pair)], strict=True))
    assert (round(shares["Homicide"]), round(shares["Cirrhosis"])) == (48, 26)
    assert stepclust.inertia("countries", tree).contributions == pytest.approx(np.array(found["contributions"]))


def test_a_cut_has_one_r(command):
    cut = command("inertia", "countries", "--clusters", 3, "--format", "json").json()
    moved = command("partition", "countries", "--clusters", 3, "--from-tree", "average", "--format", "json").json()
    assert round(cut["ratio"], 4) == round(moved["ratios"][0], 4) == 0.6594


@pytest.mark.parametrize("normalize", [False, True])
@pytest.mark.parametrize(
    ("data", "options"),
    [
        ("countries", {}),
        ("countries", {"factors": 2}),
        ("countries", {"distance": "euclidean", "standardize": True}),
        ("countries", {"distance": "euclidean", "standardize": True, "factors": 3}),
        ("levels", {"factors": 3}),
        ("levels", {"distance": "euclidean"}),
        ("bacteria", {"factors": 2}),
    ],
)
def test_the_moments_are_those_of_the_distances_that_were_clustered(data, options, normalize):
    options = {**options, "normalize": normalize}
    squares, outcome = (
        stepclust.distances(data, **options).square() ** 2,
        stepclust.partition(data, clusters=3, **options),
    )
    groups = [outcome.clusters == cluster for cluster in (1, 2, 3)]
    within = sum(squares[group][:, group].sum() / (2 * group.sum()) for group in groups)
    found = stepclust.inertia(data, outcome, **options)
    assert found.moments[:2] == pytest.approx((squares.sum() / (2 * len(squares)), within))
    assert found.ratio == pytest.approx(outcome.ratio)


def test_categories_have_the_r_of_their_chi2_distances():
    outcome = stepclust.partition("levels", clusters=3)
    found = stepclust.inertia("levels", outcome)
    assert found.variables.discrete and found.ratio == pytest.approx(outcome.ratio)


def test_factors_are_projected_back_on_the_variables():
    values = np.random.default_rng(9).normal(size=(30, 5)) * [5, 4, 3, 2, 1]
    axes = np.linalg.eigh(np.cov(values.T))[1][:, -2:]
    clusters = np.arange(30) % 3
    projected = stepclust.inertia(values @ axes @ axes.T, clusters)
    assert stepclust.inertia(values, clusters, factors=2).cells == pytest.approx(projected.cells)
    whole = stepclust.inertia("countries", clusters[:19])
    assert stepclust.inertia("countries", clusters[:19], factors=5).cells == pytest.approx(whole.cells)


def test_over_chooses_the_numbers():
    values, clusters = stepclust.load("countries").values, np.arange(19) % 3
    standard = (values - values.mean(axis=0)) / values.std(axis=0, ddof=1)
    for over, expected in ("raw", values), ("columns", standard):
        found = stepclust.inertia(values, clusters, standardize=True, factors=2, over=over)
        assert found.cells == pytest.approx(stepclust.inertia(expected, clusters).cells)
    with pytest.raises(stepclust.InputError, match="over takes"):
        stepclust.inertia(values, clusters, over="counts")


@pytest.mark.parametrize("cut", [[], ["--clusters", 3]])
def test_the_heading_says_when_a_distance_has_no_coordinates(command, cut):
    text = command("inertia", "countries", "--distance", "manhattan", *cut).out
    assert "over the table's values (manhattan has no coordinates)" in " ".join(text.split())
