"""Shows the OpenAPI description as a page of the site, with no script."""

from functools import cache
from itertools import groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

from trendsite.web.access import reading_is_open
from trendsite.web.feature import features
from trendsite.web.limits import REQUESTS_A_MINUTE
from trendsite.web.parameters import LARGEST_ID

Schema = dict[str, Any]

SAMPLES = {"q": "?q=bão", "keyword": "?keyword=bão"}


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        context = {
            "groups": _groups(api),
            "root": request.build_absolute_uri("/api"),
            "is_open": reading_is_open(request),
            "rate": REQUESTS_A_MINUTE,
        }
        return render(request, "api/reference.html", context)


@cache  # its words are translated when they are shown
def _groups(api: NinjaAPI) -> list[tuple[object, list[dict[str, Any]]]]:
    document = api.get_openapi_schema()
    shapes = document["components"]["schemas"]
    routes = [
        _route(path, method, operation, shapes)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    groups = groupby(routes, lambda route: route["group"])
    return [(features()[name].title, list(some)) for name, some in groups]


def _route(path: str, method: str, operation: Schema, shapes: Schema) -> dict[str, Any]:
    parameters = operation["parameters"]
    names = [p["name"] for p in parameters if p["required"] or p["name"] == "keyword"]
    sample = SAMPLES.get(names[0]) if names else ""
    return {
        "path": path,
        "method": method.upper(),
        "group": operation["tags"][0],
        "summary": operation["summary"],
        "parameters": [(p, _type(p["schema"])) for p in parameters if p["in"] == "query"],
        "sent": _outline(operation.get("requestBody", {}), shapes),
        "answer": _outline(operation["responses"][200], shapes),
        "example": method == "get" and sample is not None and path + sample,
    }


def _outline(message: Schema, shapes: Schema) -> str:
    """Lists each shape that a message is made of, the outermost first."""
    schema = message.get("content", {}).get("application/json", {}).get("schema", {})
    names, lines = _mentioned(schema), []
    for name in names:
        shape = shapes[name]
        fields = shape["properties"]
        names += [other for other in _mentioned(fields) if other not in names]
        lines += [f"\n{_short(name)}"]
        lines += [f"  # {shape['description']}"] if "description" in shape else []
        lines += [f"  {field}: {_type(kind)}" for field, kind in fields.items()]
    return "\n".join(lines).strip()


def _mentioned(schema: Any) -> list[str]:
    if isinstance(schema, dict) and "$ref" in schema:
        return [schema["$ref"].rpartition("/")[2]]
    parts = schema.values() if isinstance(schema, dict) else schema
    if not isinstance(schema, dict | list):
        return []
    return list(dict.fromkeys(name for part in parts for name in _mentioned(part)))


def _short(name: str) -> str:
    """Writes a generic shape's name, such as Listed_Source_, in plain words."""
    return name.strip("_").replace("_", " ")


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return _short(_mentioned(schema)[0])
    if options := schema.get("anyOf") or schema.get("allOf"):
        return " | ".join(map(_type, options))
    if "enum" in schema:
        return " | ".join(schema["enum"])
    if "items" in schema:
        return f"[{_type(schema['items'])}]"
    kind = schema.get("format") or schema.get("type", "any")
    if schema.get("maximum", LARGEST_ID) < LARGEST_ID:
        kind = f"{schema['minimum']}–{schema['maximum']}"
    return f"{kind} ({schema['default']})" if isinstance(schema.get("default"), int) else kind
