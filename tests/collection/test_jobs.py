from collection.errors import Refused
from collection.jobs import MAX_ATTEMPTS, enqueue, run_next_job
from collection.models import Job


def add(progress, first, second):
    progress("Adding", 1, 2)
    if first < 0:
        raise Refused("No negative numbers.")
    return first + second


def run(**fields):
    job = enqueue(f"{__name__}.add", "Add", first=fields.pop("first", 1), second=2)
    Job.objects.filter(pk=job.pk).update(**fields)
    assert run_next_job()
    assert not run_next_job()
    return Job.objects.get(pk=job.pk)


def test_a_job_reports_its_progress_and_keeps_its_result(data_folder):
    job = run()
    assert (job.status, job.result, job.step, job.done, job.total) == ("done", 3, "Adding", 1, 2)


def test_a_refusal_is_the_jobs_error(data_folder):
    job = run(first=-1)
    assert (job.status, job.error) == ("failed", "No negative numbers.")


def test_a_crash_fails_the_job_and_not_the_runner(data_folder):
    assert run(first="one").error.startswith("TypeError")


def test_an_interrupted_job_starts_again(data_folder):
    assert run(status="running", attempts=1).result == 3


def test_a_job_that_keeps_killing_its_runner_is_given_up(data_folder):
    assert "interrupted" in run(status="running", attempts=MAX_ATTEMPTS).error
