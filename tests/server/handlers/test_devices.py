"""The table is told when a seat is opened on a device that it does not know."""

from overbear_server import limits

PHONE, LAPTOP = "the secret of her phone", "the secret of her laptop"


def times_noted(fight):
    return [event["type"] for update in fight.join("gm").history() for event in update["events"]].count(
        "DeviceNoted"
    )


def spare_token(fight):
    return fight.join("gm").must("links")["seats"]["p1"]


def test_her_own_device_is_never_noted_even_with_a_new_link_from_the_gm(fight):
    token = fight.join("player", name="Ana", device=PHONE).joined["token"]
    fight.join(token, device=PHONE)
    fight.join("player", device=PHONE)
    fight.join("gm").do("reissue", link="p1")
    fight.join(spare_token(fight), device=PHONE)
    assert times_noted(fight) == 0


def test_another_device_is_noted_once_and_so_is_a_program_that_names_none(fight):
    token = fight.join("player", name="Ana", device=PHONE).joined["token"]
    for expected, device in ((1, LAPTOP), (1, LAPTOP), (2, None), (2, None)):
        fight.join(token, device=device)
        assert times_noted(fight) == expected


def test_a_programs_seat_is_noted_only_when_opened_with_the_gms_link_for_it(fight):
    token = fight.join("player", name="Bot").joined["token"]
    fight.join(token)
    assert times_noted(fight) == 0
    assert fight.join(spare_token(fight)).joined["seat"] == "p1"
    fight.join(token)
    assert times_noted(fight) == 1


def test_a_player_cannot_fill_the_log_with_devices(fight):
    token = fight.join("player", name="Ana", device=PHONE).joined["token"]
    for number in range(limits.DEVICES_NOTED + 5):
        fight.join(token, device=f"{LAPTOP} {number}").close()
    assert times_noted(fight) == limits.DEVICES_NOTED - 1
