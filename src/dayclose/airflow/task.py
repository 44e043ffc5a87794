"""What every dayclose task has in common: its close, how it waits, and which of its failures are retried."""

from typing import Any, NoReturn

from airflow.sdk import BaseOperator, Context
from airflow.sdk.exceptions import AirflowException, AirflowFailException, AirflowSkipException

from dayclose.airflow.close import Close
from dayclose.airflow.triggers import Polling
from dayclose.errors import DaycloseError, PassingFault

FAILURE = "failure"
"""The XCom in which a task leaves its last words, for the alert and the ledger."""


class CloseTask(BaseOperator):
    def __init__(self, *, pipeline: str | None = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.pipeline = pipeline
        self.woken_by: Any = None

    def work(self, close: Close, context: Context) -> Any:
        """Called anew after each wait, so it must pick up where it left off."""
        raise NotImplementedError

    def wait_for(self, trigger: Polling) -> NoReturn:
        self.defer(trigger=trigger, method_name="resume")
        raise AssertionError("defer never returns")

    def execute(self, context: Context) -> Any:
        return self.resume(context)

    def resume(self, context: Context, event: Any = None) -> Any:
        self.woken_by = event
        try:
            return self.work(Close.of(context, self.pipeline), context)
        except DaycloseError as error:
            context["ti"].xcom_push(FAILURE, error.for_ledger[:2000])
            raise (AirflowException if isinstance(error, PassingFault) else AirflowFailException)(str(error)) from None
        except Exception as error:
            if not isinstance(error, AirflowSkipException):
                context["ti"].xcom_push(FAILURE, f"{type(error).__name__}: {error}"[:2000])
            raise
