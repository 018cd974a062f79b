"""The measures on which vehicles are compared, each defined once for every table and plot."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from mediaplanner.causal.pareto import pareto_layers, share_in_first_layer
from mediaplanner.domain.arrays import Bools, Floats, Ints, ratio
from mediaplanner.domain.errors import NotReady
from mediaplanner.domain.rank_settings import Axis
from mediaplanner.domain.survey import Form, Survey
from mediaplanner.exposure.audience import audiences
from mediaplanner.reports.audience import target_base
from mediaplanner.reports.causal.findings import Findings
from mediaplanner.reports.table import PERCENT, THREE_DECIMALS, TWO_DECIMALS, WHOLE, Column, Format

MARKET, AUDIENCE, IP, INDEX, RATE, CONTRIBUTION, CPM = NAMES = (
    "Market size",
    "Audience",
    "IP",
    "Index",
    "Rate",
    "Contribution",
    "CPM",
)


@dataclass(frozen=True, eq=False)
class Scale:
    """One measure by vehicle. `draws` is (resamples, vehicles); `interval` is its 95% low and high."""

    title: str
    values: Floats
    format: Format
    definition: str = ""
    draws: Floats | None = None
    interval: tuple[Floats, Floats] | None = None

    def column(self, bases: Floats | None = None, remarks: Sequence[str] | None = None) -> Column:
        return Column(self.title, self.values, self.format, self.definition, bases, remarks)


@dataclass(frozen=True, eq=False)
class Field:
    """The vehicles that are compared. Only the `eligible` ones get a Pareto layer."""

    ids: tuple[str, ...]
    names: tuple[str, ...]
    scales: Mapping[str, Scale]
    eligible: Bools
    context: str
    bases: Floats | None = None

    def scale(self, measure: str) -> Scale:
        return self.scales[resolve(measure, tuple(self.scales))]

    def only(self, allowed: Bools) -> "Field":
        return replace(self, eligible=self.eligible & allowed)

    def layers(self, x: Axis, y: Axis) -> Ints:
        return pareto_layers(*(self._signed(axis, self.scale(axis.measure).values) for axis in (x, y)))

    def first_layer_shares(self, x: Axis, y: Axis) -> Floats:
        """How often each vehicle is in layer 1 among the resamples; NaN until there are some."""
        across, up = self.scale(x.measure).draws, self.scale(y.measure).draws
        if across is None or up is None:
            return np.full(len(self.ids), np.nan)
        shares = share_in_first_layer(self._signed(x, across), self._signed(y, up))
        return np.where(self.layers(x, y) > 0, shares, np.nan)

    def _signed(self, axis: Axis, values: Floats) -> Floats:
        return np.where(self.eligible, values if axis.maximise else -values, np.nan)


def layer_column(heading: str, layers: Ints, definition: str) -> Column:
    return Column(heading, np.where(layers > 0, layers, np.nan), WHOLE, definition)


def first_layer_column(shares: Floats) -> Column:
    return Column("In layer 1", shares, Format("percent"), "The share of resamples that put it in layer 1.")


def measure_names(survey: Survey) -> tuple[str, ...]:
    return tuple(measure.name for measure in survey.measures) if survey.form is Form.SUMMARY else NAMES


def named_like(measure: str, names: Sequence[str]) -> list[str]:
    """A summary table has its own headings: "IP" finds "IP from all magazines"."""
    word = re.compile(rf"{re.escape(measure.split()[0])}s?\b", re.IGNORECASE)
    return [name for name in names if word.match(name)]


def resolve(measure: str, names: Sequence[str]) -> str:
    """The nearest of `names`, so that a choice of axes carries over to another kind of survey."""
    if measure in names:
        return measure
    known = next((name for name in NAMES if named_like(name, [measure])), measure)
    return (named_like(known, names) or [names[-1 if known == IP else 0]])[-1]


def field_of(findings: Findings) -> Field:
    ranking, bootstrap, survey = findings.ranking, findings.bootstrap, findings.survey
    columns, span = ranking.columns, ranking.span
    factor, unit, size_format = findings.sizes
    cpm = _cpm(findings)

    def figures(ip: Floats, audience: Floats, market: Floats, part: Floats) -> dict[str, Floats]:
        """The last axis runs over the model's columns, so one estimate and many resamples go alike."""
        rate = ratio(market, audience)
        return {
            MARKET: factor * market[..., span],
            AUDIENCE: factor * audience[..., span],
            IP: ip[..., span],
            INDEX: 100 * ratio(rate[..., span], rate[..., :1]),
            RATE: rate[..., span],
            CONTRIBUTION: ratio(part[..., span], np.nansum(part[..., span], axis=-1, keepdims=True)),
            CPM: np.broadcast_to(cpm, ip[..., span].shape),
        }

    values = figures(columns.ip, columns.audience, columns.market, columns.part)
    draws = figures(bootstrap.ip, bootstrap.audience, bootstrap.market, bootstrap.part) if bootstrap else {}
    counted = "in thousands" if unit else "as a share of the target; give a universe in Data for thousands"
    wording = {
        MARKET: (unit, size_format, f"Readers who have the outcome, {counted}."),
        AUDIENCE: (unit, size_format, f"Readers who answered on the outcome, {counted}."),
        IP: (
            "",
            THREE_DECIMALS,
            "The chance that reading it alone brings the outcome to someone who would not have had it.",
        ),
        INDEX: ("", WHOLE, "The readers' outcome rate against the target's, which is 100."),
        RATE: ("", PERCENT, "The share of its readers who have the outcome."),
        CONTRIBUTION: ("", PERCENT, "Its share of the outcome that is put down to vehicles: its engagement."),
        CPM: (
            "",
            TWO_DECIMALS,
            "The net cost of a thousand exposures in the target, as in the cost ranking.",
        ),
    }
    scales = {
        name: Scale(name + suffix, values[name], form, definition, draws.get(name))
        for name, (suffix, form, definition) in wording.items()
    }
    if any(survey.by_id[key].readership.last_issue is None for key in ranking.ids):
        reading = (
            f"Who reads over {findings.settings.threshold:.0%} of issues: not the audience of one issue."
        )
        scales[AUDIENCE] = replace(scales[AUDIENCE], title=f"Readers{unit}", definition=reading)
    if bootstrap:
        scales[IP] = replace(scales[IP], interval=(bootstrap.low[span], bootstrap.high[span]))
    vehicles = ranking.vehicles
    eligible = ~vehicles.thin | findings.settings.include_thin
    return Field(ranking.ids, vehicles.names, scales, eligible, findings.context, vehicles.base)


def _cpm(findings: Findings) -> Floats:
    """On the audience of an average issue, whoever counts as a reader for the IP."""
    survey, study = findings.survey, findings.ranking.study
    prices = np.array([findings.card.net_price(key) for key in study.vehicles], dtype=np.float64)
    if np.isnan(prices).all():
        return prices
    shares = dict(zip(survey.by_id, audiences(survey, study.target).tolist(), strict=True))
    seen = np.array([shares[key] * survey.by_id[key].factor for key in study.vehicles])
    return ratio(prices, seen * target_base(survey, study.target).people / 1000)


def published_field(survey: Survey, ids: Sequence[str]) -> Field:
    """The columns of a summary table, as they stand."""
    if len(survey.measures) < 2:
        raise NotReady(
            "This table has audiences only. Layers need a second column, such as an index or an IP."
        )
    wanted = set(ids)
    rows = [row for row, vehicle in enumerate(survey.media) if vehicle.id in wanted]
    scales = {m.name: Scale(m.name, m.values[rows], _format_for(m.values)) for m in survey.measures}
    media = [survey.media[row] for row in rows]
    eligible = np.ones(len(rows), dtype=bool)
    return Field(tuple(v.id for v in media), tuple(v.name for v in media), scales, eligible, survey.name)


def _format_for(values: Floats) -> Format:
    known = values[~np.isnan(values)]
    return Format("number", next((d for d in range(3) if np.allclose(known, known.round(d), 0, 1e-9)), 3))
