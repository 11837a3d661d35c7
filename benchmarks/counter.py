"""The baseline: a bare Flet page with one counter. Run as a program, it is served by Flet's own web app.

Its arguments are the port and the renderer: `canvaskit` for the JavaScript build, or `skwasm`.
"""

import sys

import flet as ft


async def main(page):
    count = ft.Text("0", size=24)

    async def add():
        count.value = str(int(count.value) + 1)

    # The same kind of control as a key of the pad: no ripple, whose frames would slow the baseline.
    key = ft.Container(ft.Text("Add"), on_click=add, width=72, height=53, bgcolor=ft.Colors.GREY_300)
    page.add(count, key)


if __name__ == "__main__":
    import uvicorn

    app = ft.run(main, export_asgi_app=True, no_cdn=True, web_renderer=ft.WebRenderer(sys.argv[2]))
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
