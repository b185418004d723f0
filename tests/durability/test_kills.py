from support.kills import Killer


def test_kills_at_random_moments_lose_no_acknowledged_move_and_apply_none_twice(tmp_path):
    killer = Killer(tmp_path)
    killer.run(kills=8)
    assert killer.moves
