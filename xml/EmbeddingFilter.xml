<ServerManagerConfiguration>
  <ProxyGroup name="internal_filters">
    <!-- The ports of vtkEmbeddingFilter, and the properties that all its filters show. -->
    <SourceProxy name="EmbeddingPorts">
      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
          <DataType value="vtkTable"/>
        </DataTypeDomain>
        <InputArrayDomain name="point_arrays" attribute_type="point" optional="1"/>
        <InputArrayDomain name="cell_arrays" attribute_type="cell" optional="1"/>
        <InputArrayDomain name="row_arrays" attribute_type="row" optional="1"/>
        <InputArrayDomain name="any_scalars" attribute_type="any-except-field"
            number_of_components="1" optional="1"/>
        <InputArrayDomain name="point_scalars" attribute_type="point" number_of_components="1"
            optional="1"/>
        <Documentation>
          The samples: the points of a data set or the rows of a table, in one block or many.
        </Documentation>
      </InputProperty>

      <OutputPort name="Geometry" index="0"/>
      <OutputPort name="Embedding" index="1"/>
      <OutputPort name="History" index="2"/>

      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>
          The steps of the unfolding, counted up to 0, or the input's time steps if it has its own.
        </Documentation>
      </DoubleVectorProperty>

      <IntVectorProperty name="NumberOfNeighbors" label="Number Of Neighbors" command="SetNumberOfNeighbors"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0" max="256"/>
        <Documentation>
          The number of nearest samples that each sample is tied to. 0 chooses it from the data. It
          is not used where the cells of a mesh define the neighbors.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="MaximumIterations" label="Maximum Iterations" command="SetMaximumIterations"
          number_of_elements="1" default_values="200" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1" max="100000"/>
        <Documentation>
          The limit on the iterations. The time steps run from minus this number to 0: Play shows
          the unfolding at an even pace, and time 0 is the result.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Iteration" label="Iteration" command="SetIteration"
          number_of_elements="1" default_values="-1" panel_visibility="advanced">
        <IntRangeDomain name="range" min="-1"/>
        <Documentation>
          The iteration to show when the input has its own time; otherwise the one at which Play
          stops. 0 is the input's shape and -1 the result. Changing it does not solve again.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ShowNeighborGraph" label="Show Neighbor Graph" command="SetShowNeighborGraph"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Documentation>
          Show the edges between neighbors in place of the input's cells, with the cell arrays
          NeighborDegree and Dropped. Changing it does not solve again.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="ShowOnInput" label="Show On Input" command="SetShowOnInput"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <BooleanDomain name="bool"/>
        <Hints>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkDataSet" mode="visibility"/>
        </Hints>
        <Documentation>
          Leave the input's grid as it is, and put PC1, PC2 and the other results on its points or
          cells. Changing it does not solve again.
        </Documentation>
      </IntVectorProperty>
    </SourceProxy>

    <!-- The same with a choice of features and of the dimension. -->
    <SourceProxy name="EmbeddingFilter" base_proxygroup="internal_filters" base_proxyname="EmbeddingPorts">
      <!-- The client part shows Summary here. A group needs a property, and this has no widget. -->
      <PropertyGroup panel_widget="manifold_summary">
        <Property name="Input"/>
      </PropertyGroup>

      <StringVectorProperty name="Columns" label="Columns" command="AddColumn"
          clean_command="ClearColumns" repeat_command="1" number_of_elements_per_command="1">
        <ArrayListDomain name="array_list" input_domain_name="row_arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkTable" mode="visibility"/>
        </Hints>
        <Documentation>
          The columns that are features, with every component of each. With none ticked, all numeric
          columns but identifiers are used.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="UseCoordinates" label="Use Coordinates" command="SetUseCoordinates"
          number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Hints>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkDataSet" mode="visibility"/>
        </Hints>
        <Documentation>
          Use the coordinates of the points as features. If they are the only ones, the cells of a
          mesh define the neighbors.
        </Documentation>
      </IntVectorProperty>

      <StringVectorProperty name="PointArrays" label="Point Arrays" command="AddPointArray"
          clean_command="ClearPointArrays" repeat_command="1" number_of_elements_per_command="1">
        <ArrayListDomain name="array_list" input_domain_name="point_arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkDataSet" mode="visibility"/>
        </Hints>
        <Documentation>
          The point arrays that are features, beside the coordinates or in their place.
        </Documentation>
      </StringVectorProperty>

      <StringVectorProperty name="CellArrays" label="Cell Arrays" command="AddCellArray"
          clean_command="ClearCellArrays" repeat_command="1" number_of_elements_per_command="1">
        <ArrayListDomain name="array_list" input_domain_name="cell_arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
          <PropertyWidgetDecorator type="InputDataTypeDecorator" name="vtkDataSet" mode="visibility"/>
        </Hints>
        <Documentation>
          The cell arrays that are features. With any ticked, the samples are the cells, and their
          centers are the coordinates.
        </Documentation>
      </StringVectorProperty>

      <IntVectorProperty name="Standardize" label="Standardize" command="SetStandardize"
          number_of_elements="1" default_values="2">
        <EnumerationDomain name="enum">
          <Entry value="2" text="Automatic"/>
          <Entry value="0" text="Off"/>
          <Entry value="1" text="On"/>
        </EnumerationDomain>
        <Documentation>
          Automatic scales features whose units differ, and keeps the common unit of coordinates,
          spectra and pixels. On gives each feature unit variance. Off takes the values as they are.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="OutputDimension" label="Output Dimension" command="SetOutputDimension"
          number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0" max="24"/>
        <Documentation>
          The number of coordinates in the result. 0 uses the estimated dimension. 2 lays a surface
          flat, and cuts it open if it is closed or a tube.
        </Documentation>
      </IntVectorProperty>

      <IntVectorProperty name="Metric" label="Metric" command="SetMetric"
          number_of_elements="1" default_values="0" panel_visibility="advanced">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Euclidean"/>
          <Entry value="1" text="Cosine"/>
          <Entry value="2" text="Precomputed"/>
        </EnumerationDomain>
        <Documentation>
          How the distance between two samples is measured. Cosine compares directions and ignores
          magnitudes. With Precomputed, the features are a square matrix of distances.
        </Documentation>
      </IntVectorProperty>
    </SourceProxy>
  </ProxyGroup>

  <ProxyGroup name="representations">
    <!-- A line chart that starts with only the variance ratios, which share a scale. -->
    <ChartRepresentationProxy name="EmbeddingHistoryRepresentation" class="vtkXYChartRepresentation"
        processes="client|dataserver|renderserver"
        base_proxygroup="representations" base_proxyname="XYChartRepresentation">
      <StringVectorProperty name="SeriesVisibility" override="1" command="SetSeriesVisibility"
          clean_command="ClearSeriesVisibilities" repeat_command="1" element_types="2 0"
          number_of_elements_per_command="2" number_of_elements="22" default_values_delimiter=";"
          default_values="Iteration;0;VarianceRatio1;1;VarianceRatio2;1;VarianceRatio3;1;VarianceRatio4;1;VarianceRatio5;1;VarianceRatio6;1;RepulsionWeight;0;ElasticWeight;0;FieldSum;0;MeanStrain;0">
        <ChartSeriesSelectionDomain name="array_list" default_mode="visibility">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
            <Property name="AttributeType" function="FieldDataSelection"/>
            <Property name="CompositeDataSetIndex" function="CompositeIndexSelection"/>
          </RequiredProperties>
        </ChartSeriesSelectionDomain>
        <Hints>
          <NoDefault/>
          <SeriesEditor supports_reordering="1"/>
        </Hints>
        <Documentation>The columns of the history that are plotted.</Documentation>
      </StringVectorProperty>
      <Hints>
        <InitializationHelper class="vtkSMXYChartRepresentationInitializationHelper"/>
      </Hints>
    </ChartRepresentationProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
