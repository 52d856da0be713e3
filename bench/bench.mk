RUNS ?= 20

.PHONY: bench error-rates

bench: all
	@bash bench/peers.sh $(BUILD)/bwsweep $(ARGS)

error-rates: all
	@rm -rf $(BUILD)/runs && mkdir $(BUILD)/runs
	@set -e; for run in $$(seq $(RUNS)); do \
		echo "run $$run of $(RUNS)"; $(BUILD)/bwsweep $(ARGS) -o $(BUILD)/runs/$$run.json >/dev/null; \
	done
	@bash bench/error_rates.sh $(BUILD)/bwsweep $(BUILD)/runs

$(BUILD)/slow_driver.so: bench/slow_driver.c | compiler
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -shared -fPIC -o $@ $< -ldl
