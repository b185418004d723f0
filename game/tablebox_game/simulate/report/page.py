"""One HTML file that holds its own pictures, so that it can be sent to a friend."""

from base64 import b64encode
from importlib.resources import files

from jinja2 import Template

from tablebox_game.games import game_named
from tablebox_game.simulate import Plan, Results
from tablebox_game.simulate.report.charts import draw_charts
from tablebox_game.simulate.report.summary import has_crew, summarise


def draw_report(plan: Plan, results: Results) -> str:
    charts = draw_charts(results, game_named(plan.pack.game).turn_name, has_crew(plan, results))
    template = Template(files(__package__).joinpath("report.html").read_text("utf-8"), autoescape=True)
    page: str = template.render(
        summary=summarise(plan, results),
        charts={name: b64encode(picture).decode() for name, picture in charts.items()},
    )
    return page
