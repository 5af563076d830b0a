"""An independent model of the campaign rules, which imports nothing from the product's rules.

Each `play_...` method picks arguments and dice, and returns (action, arguments, options, is_accepted).
It changes the model only if the action is accepted. Times are minutes from 00:00 on day 1.
"""

from dataclasses import dataclass, field

from campaign_books import FAMILIAR_PERIOD_DAYS, LOCKOUT_MINUTES, SCHEME_DAY, SPELL_NAMES, TOKEN_PAGES

DAY, NIGHTFALL = 1_440, 1_200
FADE_RANGES = {1: (1, 2), 2: (2, 7), 3: (2, 12), 4: (3, 18), 5: (4, 24), 6: (5, 30)}
THRESHOLDS = (25, 35, 50, 65)


def format_minutes(minutes):
    return f"day {minutes // DAY + 1}, {minutes % DAY // 60:02}:{minutes % 60:02}"


@dataclass
class ModelCaster:
    name: str
    taint: int = 0
    fade_day: int | None = None
    is_purified: bool = False
    insight: int = 0
    toll: int = 0
    locked_pages: list = field(default_factory=list)
    timers: dict = field(default_factory=dict)
    foci: set = field(default_factory=set)
    staff_taint_days: list = field(default_factory=list)
    staff_toll: int = 0
    payment_day: int | None = None
    miss_count: int = 0


class CampaignModel:
    """The rules that both systems share."""

    def __init__(self):
        self.now = 8 * 60
        self.casters = [ModelCaster("Ann"), ModelCaster("Bo")]
        # By number: (kind, caster name, due day or Toll or None), and (caster name, arrival time).
        self.consequences, self.stalkers = {}, {}
        self.next_number, self.rival_days = 2, [SCHEME_DAY + 7 * step for step in range(4)]

    @property
    def day(self):
        return self.now // DAY + 1

    def store_numbered(self, collection, entry):
        collection[self.next_number] = entry
        self.next_number += 1

    def add_stalker(self, caster, d30):
        tonight = max(self.now, self.now // DAY * DAY + NIGHTFALL)
        self.store_numbered(self.stalkers, (caster.name, self.now + (d30 - 1) * DAY if d30 > 1 else tonight))

    def start_day(self, rng, fade_rolls):
        """Apply the rules of one system at midnight."""

    def pass_minutes(self, rng, minutes, is_paying=False):
        """Return the fading times that were rolled."""
        fade_rolls, end_time = [], self.now + minutes
        self.pay_due_fees(is_paying)
        for hour_start in range(self.now // 240 * 240 + 240, end_time + 1, 240):
            self.now = hour_start
            if hour_start % DAY == NIGHTFALL:
                for caster in self.casters:
                    caster.staff_toll = max(0, caster.staff_toll - 2)
            if hour_start % DAY == 0:
                self.start_day(rng, fade_rolls)
                self.count_missed_fees()
                self.pay_due_fees(is_paying)
        self.now = end_time
        for caster in self.casters:
            caster.timers = {name: timer for name, timer in caster.timers.items() if timer > end_time}
        return fade_rolls

    def count_missed_fees(self):
        for caster in self.casters:
            if caster.payment_day == self.day - 1:
                caster.miss_count += 1
                caster.payment_day += FAMILIAR_PERIOD_DAYS
                if caster.miss_count == 3:
                    caster.payment_day, caster.miss_count = None, 0

    def pay_due_fees(self, is_paying):
        for caster in self.casters:
            if is_paying and caster.payment_day == self.day:
                caster.payment_day, caster.miss_count = self.day + FAMILIAR_PERIOD_DAYS, 0

    def play_advance(self, rng, caster):
        days, hours, is_paying = rng.choice((0, 0, 1, 1, 2, 6)), rng.randint(1, 20), rng.random() < 0.2
        fade_rolls = self.pass_minutes(rng, days * DAY + hours * 60, is_paying)
        return "advance", (), {"days": days, "hours": hours, "pay": is_paying, "fade": fade_rolls}, True

    def play_give(self, rng, caster):
        if is_accepted := not any(other.payment_day for other in self.casters):
            caster.payment_day = self.day + FAMILIAR_PERIOD_DAYS
        return "give", (caster.name, "soot"), {}, is_accepted

    def play_pay(self, rng, caster):
        debts = [
            number for number, entry in self.consequences.items() if entry[:2] == ("sacrifice", caster.name)
        ]
        if caster.payment_day:
            if caster.miss_count == 0 or caster.payment_day == self.day:
                caster.payment_day += FAMILIAR_PERIOD_DAYS
            caster.miss_count = 0
        elif debts:
            del self.consequences[debts[0]]
        return "pay", (caster.name,), {}, bool(caster.payment_day or debts)

    def play_send(self, rng, caster):
        self.add_stalker(caster, d30 := rng.choice((1, 2, 3, 9, 30)))
        return "send", (caster.name, "tracker"), {"d30": d30}, True

    def play_resolve(self, rng, caster):
        number = rng.randint(2, self.next_number)
        is_accepted = bool(self.consequences.pop(number, None) or self.stalkers.pop(number, None))
        return "resolve", (number,), {}, is_accepted

    def play_add_focus(self, rng, caster):
        kind = rng.choice(("wand", "staff", "orb"))
        is_accepted = kind not in caster.foci
        caster.foci.add(kind)
        return "add-focus", (caster.name, kind, self.focus_powers[kind]), {}, is_accepted

    def describe_state(self):
        casters = [
            (
                caster.taint,
                caster.fade_day,
                caster.insight,
                caster.toll,
                [SPELL_NAMES[page - 1] for page in caster.locked_pages],
                {name: format_minutes(timer) for name, timer in caster.timers.items()},
                caster.staff_toll + len(caster.staff_taint_days),
                caster.payment_day and (caster.payment_day, caster.miss_count),
            )
            for caster in self.casters
        ]
        return {
            "time": format_minutes(self.now),
            "casters": casters,
            "consequences": self.consequences,
            "stalkers": {
                number: (name, format_minutes(arrival), arrival <= self.now)
                for number, (name, arrival) in self.stalkers.items()
            },
            "rival_day": next((day for day in self.rival_days if day > self.day), None),
            "spells": self.describe_spells(),
        }


class TokenModel(CampaignModel):
    focus_powers = frozendict(wand=2, staff=1, orb=1)
    action_weights = frozendict(
        cast=12, advance=6, purify=2, change_status=3, give=1, pay=1, send=1, resolve=1, add_focus=2, set=1
    )

    def __init__(self):
        super().__init__()
        self.statuses = {page: status for page, (status, _) in enumerate(TOKEN_PAGES, 1)}
        self.threshold_modifiers, self.congestion_days = dict.fromkeys(self.statuses, 0), {}

    def describe_spells(self):
        return list(self.statuses.values())

    def set_taint(self, rng, caster, level):
        """Return the fading time, if one was rolled."""
        fade_roll = rng.randint(*FADE_RANGES[level]) if level else None
        caster.taint, caster.is_purified, caster.fade_day = level, False, fade_roll and self.day + fade_roll
        return fade_roll

    def start_day(self, rng, fade_rolls):
        for caster in self.casters:
            caster.locked_pages = []
            caster.staff_taint_days = [day for day in caster.staff_taint_days if day != self.day]
            if caster.fade_day == self.day:
                fade_rolls += filter(None, [self.set_taint(rng, caster, caster.taint - 1)])
        for page in [page for page, day in self.congestion_days.items() if day == self.day]:
            self.statuses[page], self.threshold_modifiers[page] = "congested", -10
            del self.congestion_days[page]

    def play_set(self, rng, caster):
        level = rng.randint(1, 6)
        return "set", (caster.name,), {"taint": level, "fade": self.set_taint(rng, caster, level)}, True

    def play_purify(self, rng, caster):
        if not caster.taint or caster.is_purified:
            return "purify", (caster.name,), {}, False
        caster.is_purified = True
        caster.fade_day -= (caster.fade_day - self.day) // 2
        return "purify", (caster.name,), {"fade": self.pass_minutes(rng, 60)}, True

    def play_change_status(self, rng, caster):
        page = rng.randint(1, 5)
        status = self.statuses[page]
        action = {"congested": "clear", "discontinued": "revive"}.get(status, "publish")
        if rng.random() < 0.1:
            return rng.choice(sorted({"clear", "revive", "publish"} - {action})), (page,), {}, False
        if action == "publish":
            is_accepted, d6 = page not in self.congestion_days, rng.randint(1, 6)
            self.congestion_days.setdefault(page, self.day + d6)
            return action, (page,), {"d6": d6}, is_accepted
        if action == "clear" and rng.random() < 0.5:
            self.threshold_modifiers[page] += 10
            return action, (page,), {"partial": True}, True
        self.statuses[page] = "obscure"
        return action, (page,), {}, True

    def is_connected(self, caster, page, options):
        status, level = self.statuses[page], TOKEN_PAGES[page - 1][1]
        if status == "congested" and not (page == 1 and caster.payment_day and caster.miss_count < 2):
            threshold = THRESHOLDS[level] - 10 * (level <= 2) + self.threshold_modifiers[page]
            return options["d100"] < threshold + 10 * ("orb" in caster.foci)
        return status != "discontinued" and not (status == "fleeting" and options["outside_window"])

    def play_cast(self, rng, caster):
        page, d20 = rng.randint(1, 5), rng.choice((1, 20, rng.randint(2, 19), rng.randint(8, 14)))
        options = {
            "d20": d20,
            "d100": rng.randint(1, 70),
            "d6": rng.randint(1, 6),
            "will": rng.randint(1, 20),
        }
        options |= {"ritual": rng.random() < 0.2, "outside_window": rng.random() < 0.3}
        request = "cast", (caster.name.upper(), page), options
        if page in caster.locked_pages or caster.timers:
            return *request, False
        bonus = caster.insight + 2 * options["ritual"] + (caster.taint > 0) + 2 * ("wand" in caster.foci)
        caster.insight, dc = 0, 10 + 2 * TOKEN_PAGES[page - 1][1]
        if not self.is_connected(caster, page, options):
            caster.locked_pages.append(page)
            return *request, True
        is_success = d20 == 20 or (d20 > 1 and d20 + bonus >= dc)
        if not is_success:
            caster.locked_pages.append(page)
            caster.timers = {"lockout": self.now + LOCKOUT_MINUTES} if page == 5 else {}
        elif self.statuses[page] == "dangerous":
            self.store_numbered(self.consequences, ("price", caster.name, None))
        taint_gain, critical = int(is_success and page == 5), (d20, options["d6"])
        if d20 in (1, 20):
            caster.insight = {(20, 3): 2, (1, 5): -2}.get(critical, 0)
            taint_gain += (critical == (1, 3)) + (critical != (20, 6) and options["will"] < dc)
        if taint_gain and "staff" in caster.foci and not caster.staff_taint_days:
            caster.staff_taint_days, taint_gain = [self.day + 7], taint_gain - 1
        if taint_gain:
            options["fade"] = self.set_taint(rng, caster, min(6, caster.taint + taint_gain))
        return *request, True


class PlebeianModel(CampaignModel):
    focus_powers = frozendict(wand="1d4", staff="5/2", orb="2/1")
    action_weights = frozendict(
        cast=12, advance=8, rest=2, give=1, pay=2, send=1, resolve=2, add_focus=2, set=1
    )

    def __init__(self):
        super().__init__()
        self.scroll_tolls = {}

    def describe_spells(self):
        return [self.scroll_tolls.get(page) for page in range(1, 6)]

    def sum_sustained_toll(self, caster):
        return sum(
            entry[2] for entry in self.consequences.values() if entry[:2] == ("sustained", caster.name)
        )

    def play_set(self, rng, caster):
        toll = rng.randint(0, 9)
        if is_accepted := toll >= self.sum_sustained_toll(caster):
            caster.toll = toll
        return "set", (caster.name,), {"toll": toll}, is_accepted

    def play_rest(self, rng, caster):
        self.pass_minutes(rng, 7 * DAY)
        if not any(name == caster.name and arrival <= self.now for name, arrival in self.stalkers.values()):
            caster.toll = self.sum_sustained_toll(caster)
        return "rest", ([caster.name],), {}, True

    def play_cast(self, rng, caster):
        page, cost = rng.randint(1, 5), rng.randint(1, 3)
        mode = rng.choice(("plain", "plain", "plain", "take_one", "sustain", "scroll"))
        dice = [rng.randint(1, 4 if "fatigue" in caster.timers else 6) for _ in range(cost)]
        dice[0] = min(dice[0], 4) if "wand" in caster.foci else dice[0]
        options = {"cost": cost} | ({"take_one": True} if mode == "take_one" else {"dice": dice})
        request = "cast", (caster.name.lower(), SPELL_NAMES[page - 1]), options
        if "silence" in caster.timers:
            return *request, False
        added_toll = cost if mode == "take_one" else sum(dice)
        added_toll = max(1, added_toll - 2) if "orb" in caster.foci else added_toll
        if mode == "scroll":
            options["scroll"], scroll_toll = 9, self.scroll_tolls.get(page, 0)
            self.scroll_tolls[page] = added_toll + (scroll_toll if scroll_toll < 9 else 0)
            return *request, True
        if mode == "sustain":
            options["sustain"] = True
            self.store_numbered(self.consequences, ("sustained", caster.name, added_toll))
        elif "staff" in caster.foci:
            stored_toll = min(added_toll, 5 - caster.staff_toll)
            caster.staff_toll, added_toll = caster.staff_toll + stored_toll, added_toll - stored_toll
        options["d6"] = [
            rng.randint(1, 6)
            for total in range(caster.toll + 1, caster.toll + added_toll + 1)
            if total % 5 == 0
        ]
        caster.toll += added_toll
        options["d30"] = self.apply_complications(rng, caster, options["d6"])
        return *request, True

    def apply_complications(self, rng, caster, d6_rolls):
        """Return the d30 of each Calling."""
        for d6 in d6_rolls:
            if name := {1: "feysickness", 2: "fatigue", 4: "silence"}.get(d6):
                caster.timers[name] = max(caster.timers.get(name, 0), self.now + 60 * caster.toll)
            elif d6 == 5:
                moon_day = next(day for day in range(10, 9_999, 30) if day >= self.day)
                self.store_numbered(self.consequences, ("sacrifice", caster.name, moon_day))
        d30_rolls = [rng.randint(1, 12) for _ in range(d6_rolls.count(6))]
        for d30 in d30_rolls:
            self.add_stalker(caster, d30)
        return d30_rolls
