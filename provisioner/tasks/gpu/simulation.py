"""`rehearse --like`: a real server's GPUs and driver, in place of the none that a throwaway host has."""

from dataclasses import replace

from provisioner.probes.survey import Survey
from provisioner.stack.facts import Driver
from provisioner.tasks.base import Context

NOT_RUN = "not run (the GPUs are simulated)"


def simulated(found: Survey, context: Context) -> Survey:
    if not (like := context.like):
        return found
    driver, server = like.facts.driver, context.scope.get("server")
    if isinstance(server, dict) and server.get("branch") and driver.state != "ok":  # onboarding has just installed it
        driver = Driver(server["branch"], "ok")
    facts = replace(found.facts, driver=driver, gpus=like.facts.gpus, fabric_manager=like.facts.fabric_manager)
    return replace(found, facts=facts, like=like.name)
