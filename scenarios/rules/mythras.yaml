# Mythras: as Legend, but it is enough to equal the skill.
extends: legend.yaml
rules: { needs: at-least }
