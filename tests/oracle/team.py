"""A team that works with dayclose, and checks after each command what its readers have."""

import random
import time
from dataclasses import replace
from datetime import timedelta
from itertools import count

from tests.core.processes import exit_code, start, wait_until
from tests.oracle.comparison import actual_picture, assert_same, expected_picture
from tests.oracle.plain import Night, end_of
from tests.oracle.project import Code, Project
from tests.support.project import THU, Folder

BUYERS = ("an", "bo", "chi")
DAY = timedelta(days=1)


class Team:
    def __init__(self, case, path, warehouse, plain):
        self.case, self.warehouse, self.plain = case, warehouse, plain
        self.chance, self.ids, self.fees, self.rates = random.Random(case.seed), count(), count(1), count(1)
        self.shop = Folder(path, {})
        self.code, self.files = Code(), {}
        self._edit()
        self.today = THU  # so that a weekend comes early
        self.published, self.skipped = {}, set()
        """The Night that each published date shows, and the dates that were skipped."""
        self.left_behind = {}
        """The picture of each model that was removed, as it was then."""
        self.picture = actual_picture(warehouse, case.features)

    # Moves

    def good_day(self):
        self._change_outside_tables()
        self._close(self._night(self.today))
        self._next_day()

    def bad_day_repaired(self):
        self._bad_run(self.today)
        self.good_day()

    def bad_day_skipped(self):
        self._bad_run(self.today)
        self._skip(self.today)
        self._next_day()
        self.good_day()

    def killed_run(self):
        self._change_outside_tables()
        night = self._night(self.today)
        self._deliver(night)
        self._kill("run", self.shop.path, "--date", night.day)
        if self.shop.states().get(night.day) == "published":
            self.published[night.day] = night
            self._expect_plain_dbt()
            self._next_day()
        else:
            self._expect_no_change()
        self.good_day()

    def rerun_latest(self):
        if self.chance.random() < 0.5:
            self._bad_run(max(self.published))
        self._change_outside_tables()
        self._close(self._night_again())

    def rerun_earlier(self):
        """Of a skipped date if there is one."""
        self._change_outside_tables()
        day = min(self.skipped) if self.skipped else self._earlier_date()
        if day in self.skipped and self._has("outside tables", "outside snapshot", "outside joined to loaded"):
            self._deliver(self._night(day))
            self._expect_refusal("run", "--date", day)
            self._skip(day)
            return
        self._rerun_earlier(day)
        if self.case.has_independent_dates:
            self._expect_plain_dbt()
        else:
            self._restate(min(later for later in self.published if later > day))

    def restate(self):
        self._change_outside_tables()
        self._edit(fee=next(self.fees), rights=self.code.rights + self.chance.randint(0, 1))
        self._restate(self._earlier_date())

    def roll_back_latest(self):
        """The rows go back, and the rights stay."""
        old = self.published[max(self.published)]
        self._change_outside_tables()
        self._edit(fee=next(self.fees), rights=self.code.rights + 1)
        self._close(self._night_again())
        self._command("rollback", "--date", old.day, "--reason", "the first one was right")
        self.published[old.day] = replace(old, code=replace(old.code, rights=self.code.rights))
        self._expect_plain_dbt()

    def roll_back_earlier(self):
        """The later dates are no longer stale once the version that they were built on is back."""
        old = self.published[self._earlier_date()]
        self._change_outside_tables()
        self._edit(fee=next(self.fees), rights=self.code.rights + 1, has_stray_hooks=True)
        self._rerun_earlier(old.day)
        self._edit(has_stray_hooks=False)
        self._command("rollback", "--date", old.day, "--reason", "the first one was right")
        self.published[old.day] = old
        self._expect_plain_dbt()

    def new_column(self):
        self._edit(columns=self.code.columns + 1)
        self.good_day()

    def new_model(self):
        self._edit(models=self._one_more_model())
        self.good_day()

    def changed_rights(self):
        self._edit(rights=self.code.rights + 1)
        self.good_day()

    def view_to_table_and_back(self):
        for kind in ("table", "view") if self.code.report == "view" else ("view", "table"):
            self._edit(report=kind)
            self.good_day()

    def retried_build(self):
        """As under Airflow, where the next try keeps the nodes that were finished."""
        self._change_outside_tables()
        night = self._night(self.today)
        self._deliver(night)
        run = ("--date", night.day, "--run", "nightly")
        self._command("phase ingest", *run, "--source", "orders")
        self._kill("phase", "build", self.shop.path, *run)
        for phase in ("build", "gate", "publish"):
            self._expect_no_change()
            self._command(f"phase {phase}", *run)
        self._command("phase teardown", *run)
        self.published[night.day] = night
        self._expect_plain_dbt()
        self._next_day()

    def waived_day(self):
        """The date is then mended, as a waiver would not hold for a restatement."""
        self._change_outside_tables()
        night = self._with_order(self._night(self.today), "dung", 5000)
        self._deliver(night)
        self._command("run", "--date", night.day, expect=3)
        self._expect_no_change()
        self._command(
            "waive",
            "--date",
            night.day,
            "--check",
            "not_too_large",
            "--reason",
            "it is a real order",
            "--approver",
            "the controller",
        )
        self.published[night.day] = night
        self._expect_plain_dbt(waived=night.day)
        self._close(self._night_again())
        self._next_day()

    def full_refresh(self):
        self._change_outside_tables()
        self._close(replace(self._night(self.today), refreshes_balances=True), "--select", "balances", "--full-refresh")
        self._next_day()

    def rebuild_one_model(self):
        """From the same code and loads, so it must change nothing."""
        night = self.published[max(self.published)]
        if night.code != self.code or night.refreshes_balances:
            self.good_day()
        names = [name for name, node in Project(self.case, self.code).nodes.items() if "'crm'" not in node.sql]
        name = self.chance.choice([name for name in names if name not in ("stg_orders", "tiers_by_day")])
        self._change_outside_tables()
        self._command("run", "--date", max(self.published), "--kept", "--select", name)
        self._expect_plain_dbt()

    def restate_new_shape(self):
        self._change_shape()
        self._restate(self._earlier_date())

    def roll_back_new_shape(self):
        """The release is withdrawn too."""
        old, code = self.published[max(self.published)], self.code
        self._change_shape()
        self._close(self._night_again())
        self._command("rollback", "--date", old.day, "--reason", "a bad release")
        self.published[old.day] = replace(old, code=replace(old.code, rights=code.rights))
        self._expect_plain_dbt()
        self._edit(**vars(code))
        self.good_day()

    def removed_model(self):
        if not self.code.models:
            self.new_model()
        number, *others = self.code.models
        self._edit(models=tuple(others))
        self.good_day()
        self.left_behind |= {key: value for key, value in self.picture.items() if key[0] == f"shop.added_{number}"}

    def killed_restate(self):
        """The same command then goes on where it stopped."""
        self._edit(fee=next(self.fees))
        self._restate(self._earlier_date(), is_killed=True)

    # Commands

    def _command(self, *args, expect=0):
        print("  dayclose", *args)
        return self.shop(*args, expect=expect)

    def _close(self, night, *options):
        self._deliver(night)
        self._command("run", "--date", night.day, *options)
        self.published[night.day] = night
        self._expect_plain_dbt()

    def _bad_run(self, day):
        """It comes with edits to the project, which are then withdrawn and must leave no trace."""
        faults = [("dung", 5000, "not_too_large"), ("dung", 5000, "not_too_large"), ("", 1, "not_null_sales_buyer")]
        if self._has("foreign key"):
            faults = [("stranger", 1, "foreign key")]
        buyer, amount, reason = self.chance.choice(faults)
        code = self.code
        self._edit(
            rights=code.rights + 1, columns=code.columns + 1, models=self._one_more_model(), has_stray_hooks=True
        )
        self._change_outside_tables()
        self._deliver(self._with_order(self._night(day), buyer, amount))
        error = self._command("run", "--date", day, expect=3)
        assert reason in error, error
        self._expect_no_change()
        self._edit(**vars(code))

    def _skip(self, day):
        self._command("skip", "--date", day, "--reason", "beyond repair")
        self.skipped.add(day)
        self._expect_no_change()

    def _kill(self, *args):
        """After some of the nodes are built, or a moment after the last one."""
        nodes = len(Project(self.case, self.code).nodes)
        built, moment = self.chance.randint(1, nodes + nodes // 2), self.chance.random() / 2
        print("  dayclose", *args, f"(killed after {built} of {nodes} nodes)")
        results = "select count(*) from dayclose.node_results"
        with self.warehouse.as_superuser() as db:
            enough = db.execute(results).fetchone()[0] + min(built, nodes)
            process = start(*args)
            while process.is_alive() and db.execute(results).fetchone()[0] < enough:
                time.sleep(0.01)
            process.join(moment if built > nodes else 0)
            process.kill()
            assert exit_code(process) in (0, -9)
            others = "pg_stat_activity where datname = current_database() and usename <> current_user"
            wait_until(db, f"select not exists (select from {others})")

    def _rerun_earlier(self, day):
        """What reads only outside tables keeps the rows that it had."""
        night = self._night(day)
        if old := self.published.get(day):
            night = replace(night, customers=old.customers, customers_before=old.customers_before)
        self._deliver(night)
        self._command("run", "--date", day, *self._options_for_the_past(day, "run", "--date", day))
        self.published[day] = night
        self.skipped.discard(day)
        self.picture = actual_picture(self.warehouse, self.case.features)

    def _restate(self, first, *, is_killed=False):
        """Where dates build on each other it names one, and those after it follow as they become stale."""
        last = max(self.published) if self.case.has_independent_dates else first
        args = ("--from", first, "--to", last, "--reason", "a rule changed")
        args += self._options_for_the_past(first, "restate", *args)
        if is_killed:
            self._kill("restate", self.shop.path, *args)
        self._command("restate", *args)
        for day, night in self.published.items():
            if day >= first:
                self.published[day] = replace(night, code=self.code, rate=self.rate, refreshes_balances=False)
        self._expect_plain_dbt()

    def _options_for_the_past(self, day, *command):
        """Where an earlier date needs an outside table, the command must first be refused without the option."""
        if not self._has("outside joined to loaded") or day == max(self.published):
            return ()
        self._expect_refusal(*command)
        return ("--reread-outside",)

    # Expectations

    def _expect_plain_dbt(self, waived=None):
        states = dict.fromkeys(self.published, "published") | dict.fromkeys(self.skipped, "skipped")
        if waived:
            states[waived] = "waived"
        assert self.shop.states() == states, self.shop.states()
        nights = tuple(night for _, night in sorted(self.published.items()))
        expected = expected_picture(self.plain.after(nights), Project(self.case, nights[-1].code), self.left_behind)
        self.picture = actual_picture(self.warehouse, self.case.features)
        assert_same(self.picture, expected, "Readers do not have what plain dbt would give them.")

    def _expect_no_change(self):
        picture = actual_picture(self.warehouse, self.case.features)
        assert_same(picture, self.picture, "Nothing was published, yet readers do not have what they had.")

    def _expect_refusal(self, *args):
        error = self._command(*args, expect=3)
        assert "--reread-outside" in error, error
        self._expect_no_change()

    # Code, data and dates

    def _has(self, *features):
        return not self.case.features.isdisjoint(features)

    def _edit(self, **changes):
        self.code = replace(self.code, **changes)
        project = Project(self.case, self.code)
        self.shop.write(dict.fromkeys(self.files) | project.files())
        self.shop.configure(**project.pipeline())
        self.files = project.files()

    def _one_more_model(self):
        return (*self.code.models, next(self.ids))

    def _change_shape(self):
        code, report = self.code, "table" if self.code.report == "view" else "view"
        self._edit(fee=next(self.fees), columns=code.columns + 1, models=self._one_more_model(), report=report)

    def _change_outside_tables(self):
        self.customers = tuple((buyer, self.chance.randint(1, 3)) for buyer in BUYERS)
        self.rate = next(self.rates)
        self.warehouse.load_outside_tables(self.customers, self.rate)

    def _night(self, day):
        """Its orders come at the first and last hour since the business date before, and at any time between."""
        covers_a_weekend = self._has("weekdays") and day.weekday() == 0
        hours = 72 if covers_a_weekend else 24
        end = end_of(day, self.case.time_zone).replace(microsecond=0)
        ages = [0, hours - 1, *self.chance.sample(range(hours), k=self.chance.randint(0, 2))]
        orders = tuple(
            (next(self.ids), self.chance.choice(BUYERS), self.chance.randint(1, 99), end - timedelta(hours=age))
            for age in ages
        )
        return Night(day, self.code, orders, self.customers, self.rate)

    def _with_order(self, night, buyer, amount):
        ordered_at = night.orders[0][-1]
        return replace(night, orders=(*night.orders, (next(self.ids), buyer, amount, ordered_at)))

    def _night_again(self):
        old = self.published[max(self.published)]
        return replace(self._night(old.day), customers_before=(*old.customers_before, old.customers))

    def _deliver(self, night):
        inbox = self.shop.path / "inbox"
        inbox.mkdir(exist_ok=True)
        lines = ["id,buyer,amount,ordered_at", *(",".join(map(str, order)) for order in night.orders)]
        (inbox / f"{night.day}.csv").write_text("\n".join(lines) + "\n")

    def _earlier_date(self):
        """One of the two before the latest, since plain dbt must build all that follow it again."""
        return self.chance.choice(sorted(self.published)[-3:-1])

    def _next_day(self):
        self.today += 3 * DAY if self._has("weekdays") and self.today.weekday() == 4 else DAY
