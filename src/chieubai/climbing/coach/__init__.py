"""The parts of the coach that the climbing games share."""
