"""Which function answers which request."""

from typing import assert_never

from overbear_domain.values import Message
from overbear_server.handlers import (
    campaign_dice,
    campaigns,
    chances,
    forecasts,
    founding,
    gm,
    hosting,
    joining,
    links,
    pointing,
    proofs,
    viewing,
)
from overbear_server.handlers.caller import Caller, Later
from overbear_server.handlers.discord import discord
from overbear_server.wire import requests as r


async def answer(caller: Caller, request: r.Question) -> Message | Later:
    """The fields of the request's `ok`. Raises `Refused` or `Unavailable`."""
    match request:
        case r.Ping():
            return {}
        case r.Catalogue():
            return hosting.catalogue(caller)
        case r.Create():
            return await hosting.create(caller, request)
        case r.CreateCampaign():
            return await founding.create_campaign(caller, request)
        case r.Campaigns():
            return await hosting.list_campaigns(caller, request)
        case r.Fights():
            return await hosting.list_fights(caller, request)
        case r.Undelete():
            return await hosting.undelete(caller, request)
        case r.Erase():
            return await hosting.erase(caller, request)
        case r.Upload():
            return hosting.upload(caller, request)
        case r.Import():
            return await hosting.import_fight(caller, request)
        case r.Invitation():
            return await joining.invitation(caller, request)
        case r.Join():
            return await joining.join(caller, request)
        case r.View() if place := caller.in_campaign:
            return await campaigns.view_at(caller, place, request)
        case r.History() if place := caller.in_campaign:
            return await campaigns.history(caller, place, request)
        case r.Delete(fight=None) if place := caller.in_campaign:
            return await campaigns.delete(caller, place)
        case r.Bestiary():
            return await campaigns.bestiary(caller, request)
        case r.Discord():
            return await discord(caller, request)
        case r.View():
            return await viewing.view_at(caller, request)
        case r.History():
            return await viewing.history(caller, request)
        case r.Moves():
            return await viewing.list_moves(caller, request)
        case r.Odds():
            return await viewing.odds_of(caller, request)
        case r.Brief():
            return viewing.brief(caller)
        case r.Report():
            return await viewing.report(caller)
        case r.Chances():
            return await chances.chances(caller)
        case r.Proof():
            return await proofs.proof(caller, request)
        case r.Dice():
            return await campaign_dice.dice(caller)
        case r.Point():
            return await pointing.point(caller, request)
        case r.Links():
            return await links.links(caller, request)
        case r.Roster():
            return await gm.roster(caller, request)
        case r.Survivors():
            return await gm.survivors(caller)
        case r.Fork():
            return await gm.fork(caller, request)
        case r.Forecast():
            return await forecasts.forecast(caller, request)
        case r.Cancel():
            return forecasts.cancel(caller, request)
        case r.Delete():
            return await gm.delete(caller, request)
        case _:
            assert_never(request)
