# spindrift::overlay: Dear ImGui panels.
