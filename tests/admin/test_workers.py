from concurrent.futures import ThreadPoolExecutor
from threading import Event

from adminsite.banks import workers


def test_a_slow_task_holds_up_no_other_core(monkeypatch):
    monkeypatch.setattr(workers, "CORES", 2)
    monkeypatch.setattr(workers, "start_pool", ThreadPoolExecutor)
    monkeypatch.setattr(workers, "abandon_pool", ThreadPoolExecutor.shutdown)
    last_is_done = Event()

    def work(number):
        if number == 49:
            last_is_done.set()
        return number if number or last_is_done.wait(30) else "held up"

    assert list(workers.on_all_cores(work, range(50))) == list(range(50))
